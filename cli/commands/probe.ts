import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['probe'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('probe is not built yet.')),
})
