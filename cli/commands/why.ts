import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['why'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('why is not built yet.')),
})
