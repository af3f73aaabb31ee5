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
  const pieces = piecesOf(language)
  // The pattern is shared, and a search that threw would have left it halfway.
  pieces.lastIndex = 0
  let [code, done] = ['', 0]
  for (let piece = pieces.exec(text); piece; piece = pieces.exec(text)) {
    if (piece[1] === undefined) stringEdges.push(piece.index, pieces.lastIndex)
    else [code, done] = [code + text.slice(done, piece.index) + blank(piece[0]), pieces.lastIndex]
  }
  code += text.slice(done)
  return { code, stringEdges }
}

export function blankComments(language: Language | undefined, text: string): string {
  return lex(language, text).code
}

function blank(text: string): string {
  return text.includes('\n') ? text.split('\n').map(blank).join('\n') : ' '.repeat(text.length)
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
