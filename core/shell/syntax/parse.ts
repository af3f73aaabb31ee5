import { parse, type Command, type CommandNode, type PipelineNode, type Statement } from 'unbash'
import { enforce } from '../limits.js'
import { refuse } from '../refusal.js'
import { maskQuoted } from './quoting.js'

export type Operator = ';' | '&&' | '||'

export interface Span {
  readonly start: number
  readonly end: number
}

export interface Pipeline extends Span {
  readonly kind: 'pipeline'
  readonly operator: Operator
  readonly commands: readonly Command[]
  readonly isNegated: boolean
  /** Syntax in it that is not evaluated, such as "a loop". */
  readonly unsupported?: string
}

export interface Group {
  readonly kind: 'subshell' | 'group'
  readonly operator: Operator
  readonly parts: readonly Part[]
}

/** A piece of a chain. `operator` joins it to the piece before. */
export type Part = Pipeline | Group

const PLACEHOLDER_OR_NO_BREAK_SPACE = /<\p{L}(?:[\p{L}\d_ ./:|,*#-]{0,60}[\p{L}\d_./*#])?>|\u00a0/gu

const CONSTRUCTS: Partial<Record<CommandNode['type'], string>> = {
  For: 'a loop',
  ArithmeticFor: 'a loop',
  While: 'a loop',
  If: 'an if statement',
  Case: 'a case statement',
  Function: 'a function',
  TestCommand: 'a [[ test',
  Subshell: 'a subshell in a pipe',
  BraceGroup: 'a group in a pipe',
  Redirected: 'a redirected group',
}

/** Refuses what is not a complete shell command. Positions are those of `text`. */
export function parseCommand(text: string): readonly Part[] {
  enforce('commandLength', text.length)
  if (text.includes('\0')) refuse('it holds a NUL character')
  const { bare } = maskQuoted(text)
  enforce('nesting', depthOf(bare))
  const script = parse(asMeant(text, bare))
  const [error] = script.errors ?? []
  if (error) refuse(`it is not a complete shell command (${error.message})`)
  return partsOf(script.commands)
}

function depthOf(bare: string): number {
  let depth = 0
  let deepest = 0
  for (const [bracket] of bare.matchAll(/[(){}]/g)) {
    depth = '({'.includes(bracket) ? depth + 1 : Math.max(0, depth - 1)
    deepest = Math.max(deepest, depth)
  }
  return deepest
}

/**
 * To a shell, `<name>` is two redirections. As an ellipsis of the same length it is a word, and still a placeholder.
 * A no-break space outside quotes is an editor's doing, and parts words as a space does.
 */
function asMeant(text: string, bare: string): string {
  let result = ''
  for (const { index, 0: found } of bare.matchAll(PLACEHOLDER_OR_NO_BREAK_SPACE)) {
    result += text.slice(result.length, index) + (found === '\u00a0' ? ' ' : '…'.repeat(found.length))
  }
  return result + text.slice(result.length)
}

function partsOf(statements: readonly Statement[]): Part[] {
  return statements.flatMap(({ command, background, pos, end }): Part[] => {
    if (background) return [notEvaluated('a background job', ';', { start: pos, end })]
    if (command.type !== 'AndOr') return [partOf(command, ';')]
    return command.commands.map((node, index) => partOf(node, command.operators[index - 1] ?? ';'))
  })
}

function partOf(node: PipelineNode, operator: Operator): Part {
  if (node.type === 'Subshell' || node.type === 'BraceGroup') {
    return { kind: node.type === 'Subshell' ? 'subshell' : 'group', operator, parts: partsOf(node.body.commands) }
  }
  const span = { start: node.pos, end: node.end }
  const nodes = node.type === 'Pipeline' ? node.commands : [node]
  const prefixes = node.type === 'Pipeline' ? node.prefixes : []
  const compound = nodes.find((each) => each.type !== 'Command')
  if (compound) return notEvaluated(CONSTRUCTS[compound.type] ?? 'this shell syntax', operator, span)
  if (nodes.length === 0 || prefixes.some(({ type }) => type === 'Time')) return notEvaluated('time', operator, span)
  if (node.type === 'Pipeline' && node.operators.includes('|&')) return notEvaluated('|&', operator, span)
  const commands = nodes.filter((each) => each.type === 'Command')
  return { kind: 'pipeline', operator, commands, isNegated: prefixes.length % 2 === 1, ...span }
}

function notEvaluated(unsupported: string, operator: Operator, span: Span): Pipeline {
  return { kind: 'pipeline', operator, commands: [], isNegated: false, unsupported, ...span }
}
