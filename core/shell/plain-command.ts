import type { Command } from 'unbash'
import { callOf } from './syntax/call.js'
import { parseCommand } from './syntax/parse.js'
import type { ShellState } from './types.js'

/**
 * The argument lists of a command that is only simple commands joined by `&&` or `;`, so that it means the same
 * without a shell. Variables that the state knows count as literal. Undefined for any other command.
 */
export function plainCommands(text: string, state: ShellState): readonly (readonly string[])[] | undefined {
  try {
    const lists = parseCommand(text).map((part) => {
      const isSimple = part.kind === 'pipeline' && part.operator !== '||' && !part.isNegated
      const [command, ...others] = isSimple ? part.commands : []
      return command && others.length === 0 ? argumentsOf(command, text, state) : undefined
    })
    return lists.length > 0 && lists.every((list) => list !== undefined) ? lists : undefined
  } catch {
    return undefined
  }
}

function argumentsOf(command: Command, source: string, state: ShellState): string[] | undefined {
  const { name, args, refusal } = callOf(command, source, state)
  const isPlain =
    refusal === undefined &&
    name !== '' &&
    !/[*?[]/.test(name) &&
    command.prefix.length === 0 &&
    command.args.every((word) => word.type === 'Word') &&
    command.redirects.every(({ pos, end }) => source.slice(pos, end) === '2>&1') &&
    args.every(({ glob }) => glob === undefined)
  return isPlain ? [name, ...args.map(({ text }) => text)] : undefined
}
