import { existsSync } from 'node:fs'
import { UserError } from '../core/errors.js'
import { packageVersion } from '../core/package-files.js'
import { didYouMean, listed } from '../core/wording.js'
import { readArguments, type Command, type CommandGroup } from './command.js'
import { COMMANDS } from './commands.js'
import { print } from './terminal.js'

/** Runs the command that the arguments name, and gives its exit code. */
export async function dispatch(args: readonly string[]): Promise<number> {
  const [first = '', ...rest] = args
  if (first === 'help') return dispatch([...rest, '--help'])
  const isNamed = Object.hasOwn(COMMANDS, first)
  if (!isNamed) {
    refuseMistyped(first)
    if (hasFlag(args, '--version', '-v', '-V')) return printed([packageVersion()])
    if (hasFlag(args, '--help', '-h')) return printed(await (await import('./help.js')).overallHelp())
  }
  const name = isNamed ? first : 'check'
  const loaded = (await COMMANDS[name]?.load())?.default
  if (!loaded) throw new Error(`The command ${name} is missing.`)
  return 'commands' in loaded ? runGroup(name, loaded, rest) : runCommand(loaded, isNamed ? rest : args)
}

async function runGroup(name: string, group: CommandGroup, args: readonly string[]): Promise<number> {
  const [first = '', ...rest] = args
  const names = Object.keys(group.commands)
  const named = names.includes(first) ? group.commands[first] : undefined
  if (named) return runCommand(named, rest)
  if (hasFlag(args, '--help', '-h')) return printed((await import('./help.js')).groupHelp(group))
  const guess = first.startsWith('-') || existsSync(first) ? '' : didYouMean(first, names)
  const fallback = group.default === undefined ? undefined : group.commands[group.default]
  if (fallback && !guess) return runCommand(fallback, args)
  const choices = `"${name}" takes ${listed(names, 'or')}.`
  throw new UserError(
    /^[^-]/.test(first) ? `There is no command "${name} ${first}".${guess || ` ${choices}`}` : choices,
  )
}

async function runCommand(command: Command, args: readonly string[]): Promise<number> {
  if (hasFlag(args, '--help', '-h')) return printed((await import('./help.js')).commandHelp(command))
  const { values, operands } = readArguments(command.flags, args)
  return command.run(values, operands)
}

/** A bare word that names no file was meant as a command. */
function refuseMistyped(word: string): void {
  if (!/^[a-z][a-z-]*$/i.test(word) || existsSync(word)) return
  const guess = didYouMean(word, [...Object.keys(COMMANDS), 'help'])
  throw new UserError(`There is no command or path "${word}".${guess || ' "stilltrue --help" lists the commands.'}`)
}

function hasFlag(args: readonly string[], ...spellings: readonly string[]): boolean {
  const end = args.includes('--') ? args.indexOf('--') : args.length
  return args.slice(0, end).some((arg) => spellings.includes(arg))
}

function printed(lines: readonly string[]): number {
  print(...lines)
  return 0
}
