import { UserError } from '../../core/errors.js'
import { defineCommand } from '../command.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['site'],
  about: '',
  flags: {},
  run: () => Promise.reject(new UserError('site is not built yet.')),
})
