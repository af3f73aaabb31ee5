import { excerpt } from '../../wording.js'
import { refuse, unsupported } from '../refusal.js'
import type { Argument } from '../syntax/words.js'

/** The flags that a program supports. Any other is refused. */
export interface Syntax {
  /** Letters that stand alone. */
  readonly flags?: string
  /** Letters that take a value. */
  readonly valued?: string
  /** Each long flag and the name that it is known by. `name=` takes a value, and `name=?` may have one attached. */
  readonly long?: Readonly<Record<string, string>>
  /** The letter that `-5` is short for. */
  readonly number?: string
}

export interface Flag {
  readonly name: string
  readonly value?: Argument
}

/** A program's arguments, read as GNU programs do: flags may be bundled, and may follow operands. */
export class Options {
  readonly flags: Flag[] = []
  readonly operands: Argument[] = []
  /** How many operands came before `--`, if there is one. */
  readonly beforeDashes: number | undefined

  constructor(
    private readonly program: string,
    args: readonly Argument[],
    private readonly syntax: Syntax,
  ) {
    const pending = args.toReversed()
    for (let next = pending.pop(); next; next = pending.pop()) {
      const { text } = next
      if (this.beforeDashes !== undefined || text === '-' || !text.startsWith('-')) this.operands.push(next)
      else if (text === '--') this.beforeDashes = this.operands.length
      else if (text.startsWith('--')) this.#readLong(next, pending)
      else this.#readShort(next, pending)
    }
  }

  has(name: string): boolean {
    return this.flags.some((flag) => flag.name === name)
  }

  /** Which of these flags came last. */
  last(...names: string[]): string | undefined {
    return this.flags.findLast((flag) => names.includes(flag.name))?.name
  }

  values(name: string): Argument[] {
    return this.flags.flatMap((flag) => (flag.name === name && flag.value ? flag.value : []))
  }

  value(name: string): Argument | undefined {
    return this.values(name).at(-1)
  }

  reject(flag: string): never {
    unsupported(`${this.program} ${excerpt(flag, 40)}`)
  }

  #readLong(argument: Argument, pending: Argument[]): void {
    const equals = argument.text.indexOf('=')
    const flag = argument.text.slice(2, equals === -1 ? undefined : equals)
    const value = equals === -1 ? undefined : partOf(argument, equals + 1)
    const { long = {} } = this.syntax
    const spelling = [`${flag}=`, `${flag}=?`, ...(value ? [] : [flag])].find((each) => Object.hasOwn(long, each))
    const name = long[spelling ?? this.reject(`--${flag}`)] ?? flag
    this.flags.push({ name, value: spelling?.endsWith('=') ? (value ?? this.#valueFor(`--${flag}`, pending)) : value })
  }

  #readShort(argument: Argument, pending: Argument[]): void {
    const { text } = argument
    const { flags = '', valued = '', number } = this.syntax
    for (let at = 1; at < text.length; at++) {
      const name = text.charAt(at)
      const digits = number && /^\d+/.exec(text.slice(at, at + 16))?.[0]
      if (digits) {
        this.flags.push({ name: number, value: partOf(argument, at, at + digits.length) })
        at += digits.length - 1
      } else if (valued.includes(name)) {
        const value = at + 1 < text.length ? partOf(argument, at + 1) : this.#valueFor(`-${name}`, pending)
        this.flags.push({ name, value })
        return
      } else {
        this.flags.push({ name: flags.includes(name) ? name : this.reject(`-${name}`) })
      }
    }
  }

  #valueFor(flag: string, pending: Argument[]): Argument {
    return pending.pop() ?? refuse(`${this.program} ${flag} lacks its value`)
  }
}

/** A piece of an argument. Its span is right if the argument is written without escapes. */
export function partOf({ text, span }: Argument, start: number, end = text.length): Argument {
  const isVerbatim = span && span.end - span.start === text.length
  return {
    text: text.slice(start, end),
    span: isVerbatim ? { start: span.start + start, end: span.start + end } : undefined,
  }
}

export function countOf(argument: Argument | undefined): number | undefined {
  if (!argument) return undefined
  return /^\d{1,15}$/.test(argument.text)
    ? Number(argument.text)
    : refuse(`${excerpt(argument.text, 40)} is not a count`)
}
