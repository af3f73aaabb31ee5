import type { Command, Redirection, Word } from 'unbash'
import { excerpt } from '../../wording.js'
import { enforce } from '../limits.js'
import { Refusal, attempt, refuse, unsupported } from '../refusal.js'
import type { ShellState } from '../types.js'
import { expandWord, unexpanded, type Argument } from './words.js'

type Destination = 'output' | 'errors' | 'nowhere'

interface Streams {
  /** The file after `<`. */
  input?: Argument
  output: Destination
  errors: Destination
}

/** One simple command, with its braces and variables expanded. */
export interface Call extends Readonly<Streams> {
  readonly name: string
  readonly args: readonly Argument[]
  /** Why it cannot be evaluated, whatever its program. Its words are then only as good as the text allows. */
  readonly refusal?: string
}

/** Settings that ask for what the evaluator does anyway. */
const HARMLESS_SETTING = /^(?:(?:LC_ALL|LC_COLLATE|LANG)=(?:C|C\.UTF-8|POSIX)|(?:GIT_)?PAGER=(?:cat)?)$/

export function callOf(command: Command, source: string, state: ShellState): Call {
  let refusal: string | undefined
  const tolerate = <Value>(action: () => Value): Value | undefined => {
    const result = attempt(action)
    if (!(result instanceof Refusal)) return result
    refusal ??= result.message
    return undefined
  }
  const words: Argument[] = []
  let length = 0
  for (const word of [command.name ?? [], command.args].flat()) {
    if (word.type === 'Assignment') {
      words.push({ text: word.text })
      continue
    }
    const expand = (): Argument[] => {
      enforce('words', words.length)
      enforce('wordLength', length)
      return expandWord(word, source, state)
    }
    for (const field of tolerate(expand) ?? [unexpanded(word, source)]) {
      words.push(field)
      length += field.text.length
    }
  }
  const streams: Streams = { output: 'output', errors: 'errors' }
  for (const redirection of command.redirects) {
    tolerate(() => redirect(streams, redirection, (word) => expandWord(word, source, state)))
  }
  const setting = command.prefix.find((each) => each.type === 'Assignment' && !HARMLESS_SETTING.test(each.text))
  if (command.name && setting?.type === 'Assignment') refusal ??= `it sets ${setting.name} for the program`
  return { name: words[0]?.text ?? '', args: words.slice(1), refusal, ...streams }
}

function redirect(streams: Streams, redirection: Redirection, expand: (word: Word) => Argument[]): void {
  if (redirection.type !== 'Redirect') unsupported(`the redirection ${redirection.operator}`)
  const { operator, descriptor } = redirection
  const [target, ...others] = redirection.target ? expand(redirection.target) : []
  const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : descriptor ? -1 : undefined
  if (!target || others.length > 0) refuse('a redirection does not name one file')
  if (operator === '<' && !number && target.glob === undefined) {
    streams.input = target
    return
  }
  if (operator.startsWith('<') || ![undefined, 1, 2].includes(number)) unsupported('this redirection')
  const copied = operator === '>&' ? { 1: streams.output, 2: streams.errors }[target.text] : undefined
  const destination = target.text === '/dev/null' ? 'nowhere' : copied
  if (!destination) refuse(`it writes to ${excerpt(target.text)}`)
  if (number !== 2) streams.output = destination
  if (number === 2 || operator.startsWith('&')) streams.errors = destination
}
