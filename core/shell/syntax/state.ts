import type { Assignment, Command } from 'unbash'
import { joinPath } from '../../repo/paths.js'
import { Refusal, attempt } from '../refusal.js'
import type { ShellState } from '../types.js'
import type { Call } from './call.js'
import { expandValue, hasVariable, spanOf, type Argument } from './words.js'

/** What a command that only prepares for others does. */
export interface Setup {
  readonly state: ShellState
  /** Assigned values that may be paths. */
  readonly values?: readonly Argument[]
  /** The folder that a `cd` names. */
  readonly target?: Argument
  /** True if it would run a command to get a value. */
  readonly runsCommand?: boolean
}

const DECLARATIONS = new Set(['export', 'readonly', 'declare', 'local'])

/** The usual way to say "from the root", and the one substitution whose result is known. */
const REPOSITORY_ROOT = /^"?(?:\$\(|`)git rev-parse --show-toplevel[)`]"?$/

/** Undefined if the command is no `cd`, assignment or `set`. */
export function setupOf(command: Command, call: Call, source: string, state: ShellState): Setup | undefined {
  if (!command.name || DECLARATIONS.has(call.name)) {
    const assignments = [...command.prefix, ...command.args].filter((each) => each.type === 'Assignment')
    return command.redirects.length > 0 ? undefined : assign(assignments, source, state)
  }
  if (call.name === 'set' && call.refusal === undefined) return { state }
  if (call.name === 'unset') {
    const cleared = Object.fromEntries(call.args.map(({ text }) => [text, null]))
    return { state: { ...state, variables: { ...state.variables, ...cleared } } }
  }
  if (call.name === 'popd') return { state: moved(state, null) }
  if (call.name !== 'cd' && call.name !== 'pushd') return undefined
  if (REPOSITORY_ROOT.test(command.args[0]?.text ?? '')) return { state: moved(state, '') }
  const [target, ...others] = call.args.filter(({ text }) => text !== '--')
  if (!target || others.length > 0 || call.refusal !== undefined || /[*?]/.test(target.glob ?? '')) {
    return { state: moved(state, null) }
  }
  if (target.text === '-') return { state: moved(state, state.previousFolder ?? null) }
  const folder = state.folder === null ? undefined : joinPath(state.folder, target.text)
  return { state: moved(state, folder ?? null), target }
}

/** The state after syntax that is not evaluated, such as a loop, which may have moved or assigned. */
export function stateAfterUnknown(text: string, state: ShellState): ShellState {
  const words = new Set(text.match(/\$?\{?\w+/g))
  const variables = Object.entries(state.variables).map(([name, value]) => [name, words.has(name) ? null : value])
  const next = { ...state, variables: Object.fromEntries(variables) as ShellState['variables'] }
  return /(?<!\( ?)\b(?:cd|pushd|popd)\s/.test(text) ? moved(next, null) : next
}

export function moved(state: ShellState, folder: string | null): ShellState {
  return { ...state, folder, previousFolder: state.folder }
}

function assign(assignments: readonly Assignment[], source: string, initial: ShellState): Setup {
  let state = initial
  const values: Argument[] = []
  for (const { name, value: word, append, index } of assignments) {
    const isPlain = word.type === 'Word' && !append && !index
    const result = isPlain ? attempt(() => expandValue(word, source, state)) : null
    const value = result instanceof Refusal ? null : result
    if (value && isPlain && /[/.]/.test(value)) {
      values.push({ text: value, span: spanOf(word), isLiteral: !hasVariable(word.parts) && !/[*?\s]/.test(value) })
    }
    state = { ...state, variables: { ...state.variables, [name]: value } }
  }
  return { state, values, runsCommand: assignments.some(({ text }) => /\$\(|`/.test(text)) }
}
