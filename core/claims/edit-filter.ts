// Most versions of a document leave most of its mentions alone. This tells which they may have touched, and is kept.
import { editedLines } from '../edited-part.js'
import { derivation } from '../query/derivation.js'
import { filterOfBytes, type TextFilter } from '../query/text-filter.js'
import type { Content } from '../repo/content.js'

const NEWLINE = 0x0a
const MARGIN = 5
/** How many lines on either side of one that differs count as edited too. */
const NEAR = 3

interface Lines {
  readonly text: string
  /** Where each starts, and then where one more would. */
  readonly starts: readonly number[]
  /** A hash of each with its neighbours. */
  readonly passages: Int32Array
}

export const editFilter = derivation('edits', ([before, after = before]) => filterOfEdit(before, after))

/** A filter of the lines that two versions do not share, and of what is near them. */
export function filterOfEdit(before: Content, after: Content): TextFilter {
  // A filter knows only ASCII, so nothing need be decoded, unless the same bytes may stand for other letters.
  const textOf = (content: Content): string =>
    (before.encoding === after.encoding ? content.roughBytes : Buffer.from(content.text())).toString('latin1')
  const [older, newer] = editedLines(textOf(before), textOf(after), MARGIN).map(hashedLines) as [Lines, Lines]
  const differing = unmatched(older.passages.toSorted(), newer.passages.toSorted())
  return filterOfBytes(Buffer.from(linesNear(older, differing) + linesNear(newer, differing), 'latin1'))
}

function hashedLines(text: string): Lines {
  const starts = [0]
  // The first and the last stand for the neighbours that the outer lines lack.
  const hashes = [0]
  const bytes = Buffer.from(`${text}\n`, 'latin1')
  for (let at = 0, hash = 1; at < bytes.length; at++) {
    const byte = bytes[at] as number
    if (byte !== NEWLINE) hash = Math.imul(hash ^ byte, 0x01000193)
    else {
      starts.push(at + 1)
      hashes.push(hash)
      hash = 1
    }
  }
  hashes.push(0)
  const passages = new Int32Array(starts.length - 1)
  for (let line = 0; line < passages.length; line++)
    passages[line] = mixed(mixed(mixed(0, hashes[line]), hashes[line + 1]), hashes[line + 2])
  return { text, starts, passages }
}

function mixed(hash: number, number = 0): number {
  const product = Math.imul(hash ^ number, 0x9e3779b1)
  return product ^ (product >>> 15)
}

/** What one sorted list has more often than the other, so that moves and repeats show too. */
function unmatched(first: Int32Array, second: Int32Array): Set<number> {
  const left = new Set<number>()
  for (let one = 0, other = 0; one < first.length || other < second.length;) {
    const own = first[one] ?? Infinity
    const others = second[other] ?? Infinity
    if (own <= others) one++
    if (others <= own) other++
    if (own !== others) left.add(Math.min(own, others))
  }
  return left
}

function linesNear({ text, starts, passages }: Lines, differing: ReadonlySet<number>): string {
  let near = ''
  for (let line = 0, done = 0; line < passages.length; line++) {
    if (!differing.has(passages[line] as number)) continue
    const end = Math.min(passages.length, line + NEAR + 1)
    near += text.slice(starts[Math.max(done, line - NEAR)], starts[end])
    done = end
  }
  return `${near}\n`
}
