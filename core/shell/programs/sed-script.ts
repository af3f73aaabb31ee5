import { excerpt } from '../../wording.js'
import { enforce } from '../limits.js'
import { PatternReader } from '../patterns/reader.js'
import { refuse, unsupported } from '../refusal.js'
import type { Argument } from '../syntax/words.js'
import { partOf } from './options.js'

export interface Expression {
  readonly source: string
  readonly ignoresCase: boolean
}

/** A line number, the last line, or a line that matches. */
export type Address = number | '$' | Expression

export interface Substitution {
  readonly expression: Expression
  /** Text, and the numbers of groups, where 0 is the whole match. */
  readonly replacement: readonly (string | number)[]
  readonly isGlobal: boolean
  readonly prints: boolean
}

export interface SedCommand {
  readonly from?: Address
  /** `more` is `+N`. */
  readonly to?: Address | { readonly more: number }
  readonly isNegated: boolean
  readonly action: 'p' | 'd' | 'q' | '=' | Substitution | SedCommand[]
}

/** Reads one `-e` script. */
export class SedScript {
  readonly commands: SedCommand[]
  /** Its addresses that are line numbers, such as `4,6`. */
  readonly ranges: Argument[] = []
  readonly expressions: Expression[] = []
  /** How many commands it has, those in blocks included. */
  size = 0
  readonly #reader: PatternReader

  constructor(private readonly script: Argument) {
    this.#reader = new PatternReader(script.text)
    this.commands = this.#readCommands()
    if (!this.#reader.isDone) this.#reject()
  }

  #readCommands(): SedCommand[] {
    const reader = this.#reader
    const commands: SedCommand[] = []
    while (reader.takeMatch(/[\s;]*/y) && !reader.isDone && !reader.sees('}')) {
      const start = reader.at
      const from = this.#readAddress()
      const to = from !== undefined && reader.takeMatch(/ *, */y) ? this.#readEnd() : undefined
      if (typeof from === 'number' && !(typeof to === 'object' && 'source' in to)) {
        this.ranges.push(partOf(this.script, start, reader.at))
      }
      const isNegated = reader.takeMatch(/ *(!?) */y)?.[1] === '!'
      const action = this.#readAction()
      if ((action === 'q' && to !== undefined) || !reader.takeMatch(/ *(?=[;\n}]|$)/y)) this.#reject()
      this.size++
      commands.push({ from, to, isNegated, action })
    }
    return commands
  }

  #readAddress(): Address | undefined {
    const reader = this.#reader
    const number = reader.takeMatch(/[1-9]\d*/y)
    if (number) return Number(number[0])
    if (reader.take('$')) return '$'
    const delimiter = reader.take('/') ? '/' : reader.take('\\') ? reader.next() : undefined
    return delimiter === undefined ? undefined : this.#expression(this.#readPattern(delimiter), reader.take('I'))
  }

  #readEnd(): SedCommand['to'] {
    const more = this.#reader.takeMatch(/\+(\d+)/y)
    return more ? { more: Number(more[1]) } : (this.#readAddress() ?? this.#reject())
  }

  #readAction(): SedCommand['action'] {
    const reader = this.#reader
    const letter = reader.isDone ? this.#reject() : reader.next()
    if (letter === 'p' || letter === 'd' || letter === 'q' || letter === '=') return letter
    if (letter === 's') return this.#readSubstitution()
    if ('wWe'.includes(letter)) refuse(`the sed command ${letter} writes or runs something`)
    if (letter !== '{') this.#reject()
    enforce('nesting', ++reader.depth)
    const commands = this.#readCommands()
    reader.depth--
    return reader.take('}') ? commands : this.#reject()
  }

  #readSubstitution(): Substitution {
    const reader = this.#reader
    const delimiter = reader.next()
    const source = this.#readPattern(delimiter)
    const replacement: (string | number)[] = []
    while (!reader.take(delimiter)) {
      const isEscaped = reader.take('\\')
      const character = reader.next()
      if (!isEscaped) replacement.push(character === '&' ? 0 : character)
      else if (/\d/.test(character)) replacement.push(Number(character))
      else replacement.push(character === 't' ? '\t' : /[a-z\n]/i.test(character) ? this.#reject() : character)
    }
    const flags = reader.takeMatch(/[gpiI]*/y)?.[0] ?? ''
    const expression = this.#expression(source, /i/i.test(flags))
    return { expression, replacement, isGlobal: flags.includes('g'), prints: flags.includes('p') }
  }

  /** A delimiter inside brackets does not end the pattern. */
  #readPattern(delimiter: string): string {
    const reader = this.#reader
    let source = ''
    while (!reader.take(delimiter)) {
      const start = reader.at
      if (reader.take('[')) {
        reader.bracket(reader.take('^'), () => reader.next())
        source += reader.source
          .slice(start, reader.at)
          .replace(/\\[\\nt]/g, (pair) => ({ '\\t': '\t', '\\n': '\n' })[pair] ?? pair)
      } else if (reader.take('\\')) {
        const character = reader.next()
        if (character === delimiter && '.*[]^$+?(){}|'.includes(character)) this.#reject()
        source += character === delimiter ? character : character === 't' ? '\t' : `\\${character}`
      } else {
        source += reader.next()
      }
    }
    // An empty pattern stands for the one that was used last.
    return source || (this.expressions.length === 1 && this.expressions[0]?.source) || this.#reject()
  }

  #expression(source: string, ignoresCase: boolean): Expression {
    const expression = { source, ignoresCase }
    this.expressions.push(expression)
    return expression
  }

  #reject(): never {
    unsupported(`the sed script ${excerpt(this.script.text, 60)}`)
  }
}
