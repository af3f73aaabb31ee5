import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['explain'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('explain is not built yet.')),
})
