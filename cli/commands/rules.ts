import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['rules'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('rules is not built yet.')),
})
