import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['refute'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('refute is not built yet.')),
})
