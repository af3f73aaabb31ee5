// Words pass through an escaped form, in which a backslash stands before each special character that was quoted.
import type { Word, WordPart } from 'unbash'
import { excerpt } from '../../wording.js'
import { enforce } from '../limits.js'
import { refuse, unsupported } from '../refusal.js'
import type { ShellState } from '../types.js'
import { expandBraces } from './braces.js'
import type { Span } from './parse.js'
import { maskQuoted } from './quoting.js'

/** One argument of a program. */
export interface Argument {
  readonly text: string
  /** Its word in the command, without enclosing quotes. */
  readonly span?: Span
  /** True if it involves no glob, braces or variable. */
  readonly isLiteral?: boolean
  /** Its escaped form, if it is a glob: one still to be expanded, or one that matched nothing. */
  readonly glob?: string
  /** True for a path that a glob gave. */
  readonly isFromGlob?: boolean
}

/** Keeps `""` from vanishing as an empty word does. */
const EMPTY_QUOTES = '\\\0'

/** Most words are names and flags, in which there is nothing to expand. */
const PLAIN_WORD = /^[\w./=:@+-]+$/

const ELLIPSIS = /…|(?:^|\/)\.\.\.|\.\.\.(?:\/|$)/

/** Expands braces and variables. Globs need a snapshot, and are left for later. */
export function expandWord(word: Word, source: string, state: ShellState): Argument[] {
  if (!word.parts && PLAIN_WORD.test(word.text) && !ELLIPSIS.test(word.text))
    return [{ text: word.text, span: spanOf(word), isLiteral: true, glob: undefined }]
  const escaped = escapedForm(word, source, state)
  const fields = expandBraces(escaped).flatMap((each) => each.match(/(?:\\[^]|[^ \t\n])+/g) ?? [])
  const span = spanOf(word)
  const isPlain = fields.length === 1 && !hasVariable(word.parts)
  return fields.map((field) => {
    if (field.startsWith('~')) refuse(`${excerpt(unescape(field))} is outside the repository`)
    const glob = isGlob(field) ? field.replaceAll(EMPTY_QUOTES, '') : undefined
    return { text: unescape(field), span, isLiteral: isPlain && glob === undefined, glob }
  })
}

/** The value of an assignment, in which neither braces nor globs expand. */
export function expandValue(word: Word, source: string, state: ShellState): string {
  const escaped = escapedForm(word, source, state)
  if (escaped.startsWith('~')) refuse(`${excerpt(word.text)} is outside the repository`)
  return unescape(escaped)
}

/** A word that cannot be expanded, as near as its text tells. */
export function unexpanded(word: Word, source: string): Argument {
  return { text: word.text.includes('…') ? source.slice(word.pos, word.end) : word.value, span: spanOf(word) }
}

export function isGlob(escaped: string): boolean {
  const bare = escaped.replace(/\\[^]/g, '_')
  const bracket = bare.indexOf('[')
  return /[*?]/.test(bare) || (bracket !== -1 && bare.includes(']', bracket + 2))
}

export function unescape(escaped: string): string {
  return escaped.replace(/\\([^])/g, (_, character: string) => (character === '\0' ? '' : character))
}

export function spanOf({ parts, pos, end }: Word): Span {
  const isQuoted = parts?.length === 1 && (parts[0]?.type === 'SingleQuoted' || parts[0]?.type === 'DoubleQuoted')
  return isQuoted ? { start: pos + 1, end: end - 1 } : { start: pos, end }
}

export function hasVariable(parts: readonly WordPart[] = []): boolean {
  return parts.some(
    (part) =>
      part.type === 'SimpleExpansion' ||
      part.type === 'ParameterExpansion' ||
      ('parts' in part && hasVariable(part.parts)),
  )
}

function escapedForm(word: Word, source: string, state: ShellState): string {
  if (ELLIPSIS.test(maskQuoted(word.text).bare)) {
    refuse(`${excerpt(source.slice(word.pos, word.end))} is a placeholder`)
  }
  return word.parts ? joinParts(word.parts, state, false) : withoutContinuations(word.text)
}

function joinParts(parts: readonly WordPart[], state: ShellState, isQuoted: boolean): string {
  let joined = ''
  for (const [index, part] of parts.entries()) {
    // Braces expand first, so they would lengthen the variable's name.
    if (part.type === 'SimpleExpansion' && parts[index + 1]?.type === 'BraceExpansion') unsupported(`${part.text}{…}`)
    enforce('wordLength', (joined += escapePart(part, state, isQuoted)).length)
  }
  return joined
}

function escapePart(part: WordPart, state: ShellState, isQuoted: boolean): string {
  switch (part.type) {
    case 'Literal':
      return isQuoted ? quote(part.value) : withoutContinuations(part.text)
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return EMPTY_QUOTES + quote(part.value)
    case 'DoubleQuoted':
    case 'LocaleString':
      return EMPTY_QUOTES + joinParts(part.parts, state, true)
    case 'Glob':
      return part.parts ? `[${joinParts(part.parts, state, false)}]` : part.text
    case 'BraceExpansion':
      return part.parts ? `{${joinParts(part.parts, state, false)}}` : withoutContinuations(part.text)
    case 'SimpleExpansion':
    case 'ParameterExpansion': {
      const value = valueOf(part.text, state)
      return isQuoted ? quote(value) : value.replace(/[\\{},~]/g, '\\$&')
    }
    case 'CommandExpansion':
    case 'ProcessSubstitution':
      return refuse(`${excerpt(part.text, 40)} runs a command of its own`)
    default:
      return unsupported(excerpt(part.text, 40))
  }
}

function valueOf(reference: string, { variables }: ShellState): string {
  const [, name] = /^\$\{?(\w+|\?)\}?$/.exec(reference) ?? []
  if (name === undefined) unsupported(excerpt(reference, 40))
  const value = Object.hasOwn(variables, name) ? variables[name] : undefined
  return value ?? refuse(`the value of $${name} is not known`)
}

function quote(text: string): string {
  return text.replace(/[\\*?[\]{},~!^ \t\n]/g, '\\$&')
}

function withoutContinuations(text: string): string {
  return text.replace(/\\[^]/g, (pair) => (pair === '\\\n' ? '' : pair))
}
