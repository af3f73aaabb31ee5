import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['verify'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('verify is not built yet.')),
})
