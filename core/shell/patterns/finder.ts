import { hasWordAfter, hasWordBefore } from './classes.js'

export interface Match {
  readonly start: number
  readonly end: number
  /** What a group of the pattern captured. */
  readonly group?: (index: number) => string
}

/** Finds one branch of a pattern in a line. */
export interface Finder {
  test(line: string): boolean
  /** The first match that starts at `from` or later. */
  find(line: string, from: number): Match | undefined
  /** How much work one character of a line may take. */
  readonly steps: number
}

export interface MatchOptions {
  readonly ignoresCase?: boolean
  /** What a match has to fill, as with `-w` and `-x`. */
  readonly fills?: 'word' | 'line'
}

/** The place after the character at `at`, which may take two code units. */
export function nextCharacter(line: string, at: number): number {
  return at + ((line.codePointAt(at) ?? 0) > 0xffff ? 2 : 1)
}

/** An expression without operators, on which the built-in engine cannot backtrack. */
export function caselessLiterals(literals: readonly string[], flags: string): RegExp {
  return new RegExp(literals.map((literal) => literal.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), `i${flags}`)
}

export function literalFinder(literal: string, { ignoresCase, fills }: MatchOptions): Finder {
  const caseless = ignoresCase ? caselessLiterals([literal], 'g') : undefined
  const indexIn = (line: string, from: number): number => {
    if (!caseless) return from > line.length ? -1 : line.indexOf(literal, from)
    caseless.lastIndex = from
    return caseless.exec(line)?.index ?? -1
  }
  const find = (line: string, from: number): Match | undefined => {
    if (fills === 'line' && line.length !== literal.length) return undefined
    for (let start = indexIn(line, from); start !== -1; start = indexIn(line, start + 1)) {
      const end = start + literal.length
      if (fills !== 'word' || !(hasWordBefore(line, start) || hasWordAfter(line, end))) return { start, end }
    }
    return undefined
  }
  return { find, test: (line) => find(line, 0) !== undefined, steps: 0 }
}
