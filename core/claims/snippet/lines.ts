// Compares code by what it says, whatever its comments, quotes, brackets, wrapping and closing punctuation.
import { bytesWhere } from '../../byte-table.js'
import { blankComments } from '../../languages/comments.js'
import type { Language } from '../../languages/table.js'
import { countWhile } from '../../sorted.js'

/** A line with less in it, such as `} else {`, is found in any file. */
const SHORTEST = 8
const ELISION = /\.\.\.(?![\w([{])|…/

/** A type that is spelled out beside a value, where it was inferred before, changes nothing for a reader. */
const SPELLED_OUT = /: (?<=\w: )[\w.<>[\]| ]{1,60}(?= = )|<(?<=new \w{1,40}<)[\w<>, ]{1,60}>(?=\()/g

/** Bots raise these every week, and the example means what it did. */
const PINNED = /@(?:[\da-f]{40}|v\d[\d.]{0,12})\b/g

const IS_FILLER = bytesWhere(/[ \t\r,;'"\\]/)
/** Formatters add and drop brackets, and the bar before a union's first member. */
const IS_GROUPING = bytesWhere(/[()|]/)
const DOT = 46

function essenceOf(language: Language | undefined, text: string): string {
  return blankComments(language, text).replace(SPELLED_OUT, '').replace(PINNED, '@')
}

/** For each line, the words that a file must have to have that line. */
export function wordsByLine(language: Language | undefined, text: string): string[][] {
  return essenceOf(language, text)
    .split('\n')
    .map((line) => line.match(/\w{4,}/g) ?? [])
}

/** By bytes, since a replacement of so many short pieces takes five times as long. */
function squashedLines(language: Language | undefined, text: string): string[] {
  const bytes = Buffer.from(essenceOf(language, text))
  let [length, dots] = [0, 0]
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number
    if (IS_FILLER[byte] === 1) continue
    // A bracket after three dots shows them for an elision.
    if (IS_GROUPING[byte] === 0 || dots >= 3) bytes[length++] = byte
    dots = byte === DOT ? dots + 1 : 0
  }
  return bytes.toString('utf8', 0, length).split('\n')
}

/** Each line as it is compared. One that tells nothing, or leaves something out, is empty. */
export function comparableLines(language: Language | undefined, text: string): string[] {
  return squashedLines(language, text).map((line) => (line.length < SHORTEST || ELISION.test(line) ? '' : line))
}

/** A file's code as one text, so that a line is found however the file wraps it. */
export class Code {
  readonly #text: string
  readonly #starts: number[] = []

  constructor(language: Language | undefined, text: string) {
    const lines = squashedLines(language, text)
    let length = 0
    for (const line of lines) this.#starts.push((length += line.length) - line.length)
    this.#text = lines.join('')
  }

  /** The line of the file at which each one stands, or 0. Of several places, the next after the line before counts. */
  find(lines: readonly string[]): number[] {
    const longest = lines.toSorted((a, b) => b.length - a.length).find((line) => this.#text.includes(line))
    if (longest === undefined) return lines.map(() => 0)
    const anchor = this.#text.indexOf(longest)
    let from = anchor
    const after = lines.slice(lines.indexOf(longest)).map((line) => {
      const at = this.#text.indexOf(line, from)
      return at === -1 ? this.#text.lastIndexOf(line, from) : (from = at)
    })
    const before = lines.slice(0, lines.indexOf(longest)).map((line) => {
      const at = this.#text.lastIndexOf(line, anchor)
      return at === -1 ? this.#text.indexOf(line, anchor) : at
    })
    return [...before, ...after].map((at) => countWhile(this.#starts, (start) => start <= at))
  }
}
