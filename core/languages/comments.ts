// Tells code from comments. It knows each language's marks and strings, and parses none.
import { oncePer } from '../memo.js'
import { languageOf, type Language } from './table.js'

/** Matches each comment, as its first group, and each string. */
const piecesOf = oncePer(
  ({ comments, strings }: Language) => new RegExp([`(${comments.join('|') || '(?!)'})`, ...strings].join('|'), 'g'),
)

export interface Lexed {
  /** The text with spaces for its comments and docstrings, so that every offset and line stays what it was. */
  readonly code: string
  /** Where each string starts and then where it ends, quotes included, in order. */
  readonly stringEdges: readonly number[]
}

export function lex(language: Language | undefined, text: string): Lexed {
  const stringEdges: number[] = []
  if (!language || language.comments.length === 0) return { code: text, stringEdges }
  const code = text.replace(piecesOf(language), (piece, comment: string | undefined, start: number) => {
    if (comment !== undefined) return blank(piece)
    stringEdges.push(start, start + piece.length)
    return piece
  })
  return { code, stringEdges }
}

export function blankComments(language: Language | undefined, text: string): string {
  return lex(language, text).code
}

function blank(text: string): string {
  let [blanked, start] = ['', 0]
  for (let end = text.indexOf('\n'); end !== -1; end = text.indexOf('\n', (start = end + 1)))
    blanked += `${spaces(end - start)}\n`
  return blanked + spaces(text.length - start)
}

const SPACES = ' '.repeat(200)

function spaces(count: number): string {
  return count <= SPACES.length ? SPACES.slice(0, count) : ' '.repeat(count)
}

/** A line on its own may be the middle of a block comment, or of a script within a template. */
const OPENS_AS_COMMENT = /^\s*(\/\/|\{?\/\*|\*(\s|\/|$)|<!--)/

/** One line without its comment, where the lines around it are not at hand. Prose has none. */
export function codeOfLine(path: string, line: string): string {
  const language = languageOf(path) ?? languageOf(/\.\w+$/.test(path.replace(/(^|\/)\./, '')) ? 'any.c' : 'any.sh')
  if (language?.form === 'prose') return line
  return OPENS_AS_COMMENT.test(line) ? '' : blankComments(language, line).trimEnd()
}

/** Whether a line holds nothing but a comment, or nothing at all. */
export function isCommentLine(path: string, line: string): boolean {
  return codeOfLine(path, line).trim() === ''
}
