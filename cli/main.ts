#!/usr/bin/env node
// PLACEHOLDER
import { UserError } from '../core/errors.js'
import { readArguments } from './command.js'
import { COMMANDS } from './commands.js'

try {
  const args = process.argv.slice(2)
  const listing = COMMANDS[Object.hasOwn(COMMANDS, args[0] ?? '') ? (args.shift() ?? '') : 'check']
  const loaded = (await listing?.load())?.default
  const name =
    loaded && 'commands' in loaded && Object.hasOwn(loaded.commands, args[0] ?? '') ? args.shift() : undefined
  const command = loaded && 'commands' in loaded ? loaded.commands[name ?? loaded.default ?? ''] : loaded
  if (!command) throw new UserError('Unknown command.')
  const { values, operands } = readArguments(command.flags, args)
  process.exitCode = await command.run(values, operands)
} catch (error) {
  console.error(error instanceof UserError && !error.cause ? error.message : error)
  process.exitCode = 2
}
