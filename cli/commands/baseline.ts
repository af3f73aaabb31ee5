import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['baseline'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('baseline is not built yet.')),
})
