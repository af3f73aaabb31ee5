// What a command will do, as far as its text tells. The outline and the evaluation both start from this.
import { LRUCache } from 'lru-cache'
import { memo, once } from '../memo.js'
import { enforce } from './limits.js'
import { isPrinter } from './programs/index.js'
import { callOf, type Call } from './syntax/call.js'
import { parseCommand, type Operator, type Part, type Pipeline } from './syntax/parse.js'
import { moved, setupOf, stateAfterUnknown, type Setup } from './syntax/state.js'
import type { ShellState } from './types.js'

/** One pipeline, with the state that it starts in. */
export interface Step {
  readonly operator: Operator
  readonly text: string
  readonly start: number
  readonly folder: string | null
  readonly calls: readonly Call[]
  readonly isNegated: boolean
  /** `remark`: `echo`, `true`, `exit` and their like, which show nothing about the repository. */
  readonly role: 'evidence' | 'setup' | 'remark'
  readonly setup?: Setup
  /** Why it cannot be evaluated, whatever its programs. */
  readonly refusal?: string
}

export interface Block {
  readonly operator: Operator
  readonly isSubshell: boolean
  readonly items: readonly (Step | Block)[]
}

/** A step that offers evidence, followed by the `||` fallbacks that do too. */
export interface Chain {
  readonly steps: [Step, ...Step[]]
  toleratesFailure: boolean
}

export interface Plan {
  readonly items: readonly (Step | Block)[]
  /** One for each of `Evaluation.pipelines`. */
  readonly chains: readonly Chain[]
  readonly state: ShellState
}

/** What `$?` is in an `echo`, until the exit code is known. A noncharacter, so that no text holds it. */
export const EXIT_CODE = '\ufdd0'

/** A command is outlined, and then evaluated at several commits. */
const recent = once(() => new LRUCache<string, Plan>({ maxSize: 500_000, sizeCalculation: (_, key) => key.length }))

/** Refuses a command that does not parse. */
export function planCommand(text: string, state: ShellState): Plan {
  return memo<string, Plan>(recent(), JSON.stringify(state) + text, () => newPlan(text, state))
}

function newPlan(text: string, state: ShellState): Plan {
  const planned = planParts(parseCommand(text), text, state)
  enforce('programs', planned.items.flatMap(stepsOf).flatMap((step) => step.calls).length)
  return { ...planned, chains: chainsOf(planned.items) }
}

export function stepsOf(item: Step | Block): Step[] {
  return 'items' in item ? item.items.flatMap(stepsOf) : [item]
}

function planParts(parts: readonly Part[], source: string, initial: ShellState): Omit<Plan, 'chains'> {
  let state = initial
  const items = parts.map((part): Step | Block => {
    const before = state
    let item: Step | Block
    if (part.kind === 'pipeline') {
      item = stepOf(part, source, state)
      state = part.unsupported ? stateAfterUnknown(item.text, state) : (item.setup?.state ?? state)
    } else {
      const inner = planParts(part.parts, source, state)
      item = { operator: part.operator, isSubshell: part.kind === 'subshell', items: inner.items }
      if (!item.isSubshell) state = inner.state
    }
    // Whether a fallback runs depends on the snapshot, and the state must not.
    if (part.operator === '||' && state.folder !== before.folder) state = moved(state, null)
    return item
  })
  return { items, state }
}

function stepOf(pipeline: Pipeline, source: string, state: ShellState): Step {
  const { operator, commands, isNegated, start, end, unsupported } = pipeline
  const isEcho = commands.length === 1 && commands[0]?.name?.text === 'echo'
  const known = isEcho ? { ...state, variables: { ...state.variables, '?': EXIT_CODE } } : state
  const calls = commands.map((command) => callOf(command, source, known))
  const step = { operator, text: source.slice(start, end), start, folder: state.folder, calls, isNegated }
  const [command, call] = commands.length === 1 ? [commands[0], calls[0]] : []
  const setup = command && call && setupOf(command, call, source, state)
  if (setup) {
    return { ...step, role: 'setup', setup, refusal: setup.runsCommand ? 'it runs a command for a value' : undefined }
  }
  if (call && call.refusal === undefined && (isPrinter(call.name) || call.name === 'exit')) {
    return { ...step, role: 'remark' }
  }
  return { ...step, role: 'evidence', refusal: unsupported && `${unsupported} is not supported` }
}

function chainsOf(items: readonly (Step | Block)[]): Chain[] {
  const chains: Chain[] = []
  let sinceSemicolon: Chain[] = []
  for (const item of items) {
    if (item.operator === ';') sinceSemicolon = []
    const steps = stepsOf(item)
    const evidence = steps.filter((step) => step.role === 'evidence' || step.refusal !== undefined)
    const failed = item.operator === '||' ? sinceSemicolon.at(-1) : undefined
    if (failed && evidence.length > 0) {
      const refusal = 'several commands in one fallback are not supported'
      failed.steps.push(...evidence.map((step) => (evidence.length > 1 ? { ...step, refusal } : step)))
    } else if (failed) {
      const fails = steps.some(({ calls }) => calls[0]?.name === 'exit' || calls[0]?.name === 'false')
      for (const chain of fails ? [] : sinceSemicolon) chain.toleratesFailure = true
    } else {
      const added =
        'items' in item
          ? chainsOf(item.items)
          : evidence.map((step): Chain => ({ steps: [step], toleratesFailure: false }))
      chains.push(...added)
      sinceSemicolon.push(...added)
    }
  }
  return chains
}
