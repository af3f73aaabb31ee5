import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['impact'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('impact is not built yet.')),
})
