import { listed } from '../core/wording.js'
import type { Command, CommandGroup, Flag, Flags } from './command.js'
import { COMMANDS } from './commands.js'
import { columns, wrapped } from './layout.js'
import { colorsFor } from './terminal.js'

export async function overallHelp(): Promise<string[]> {
  const { default: check } = await import('./commands/check.js')
  return [
    'Checks whether what your documents say about the code is still true.',
    '',
    ...usageSection([...check.usage, '<command> [flags]', '<command> --help', '--version']),
    ...section('Commands', columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]))),
    ...section('Flags of check', flagRows(check.flags)),
    ...section(
      'Exit codes',
      columns([
        ['0', 'No errors'],
        ['1', 'Errors, or more warnings than --max-warnings'],
        ['2', 'It could not do its job, and says why'],
      ]),
    ),
  ]
}

export function commandHelp({ usage, about, flags }: Command): string[] {
  return [...usageSection(usage), '', ...wrapped(about), ...section('Flags', flagRows(flags))]
}

export function groupHelp({ about, commands }: CommandGroup): string[] {
  return [...wrapped(about), ...Object.values(commands).flatMap((command) => ['', ...commandHelp(command)])]
}

function usageSection(usage: readonly string[]): string[] {
  const forms = usage.map((form) => `  stilltrue ${form}`)
  return section('Usage', forms).slice(1)
}

function section(title: string, lines: readonly string[]): string[] {
  return lines.length > 0 ? ['', colorsFor().bold(title), ...lines] : []
}

function flagRows(flags: Flags): string[] {
  return columns(Object.entries(flags).map(([name, flag]) => [spellingOf(name, flag), helpOf(flag)]))
}

function spellingOf(name: string, { type, short, value = 'VALUE' }: Flag): string {
  return `${short ? `-${short}, ` : ''}--${name}${type === 'string' ? ` ${value}` : ''}`
}

function helpOf({ help, choices = [], multiple }: Flag): string {
  const namesChoices = choices.every((choice) => help.includes(choice))
  const repeats = multiple && !/repeat/i.test(help)
  return `${help}${namesChoices ? '' : `: ${listed(choices, 'or')}`}${repeats ? ' (repeatable)' : ''}`
}
