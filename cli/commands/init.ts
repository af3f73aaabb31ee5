import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['init'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('init is not built yet.')),
})
