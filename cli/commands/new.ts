import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['new'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('new is not built yet.')),
})
