// The words of a file as numbers, so that the files with a word are found without reading any. A word's key is the sum
// of a number for each of its letters and digits. All spellings of a name then have one key, and the keys of the words
// that are one letter away from it can be listed.
import { bytesWhere } from '../byte-table.js'
import { once } from '../memo.js'
import type { Content } from '../repo/content.js'

/** Keys of which a file must have all. */
export type Wanted = readonly number[]

const DASH = 45
/** Each part of `a-b-c` is a word, and so is each run of up to this many parts. */
const MOST_PARTS = 8

function scrambled(seed: number): number {
  const mixed = Math.imul(seed ^ (seed << 13), 0x85ebca6b)
  return Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) ^ (mixed >>> 11)
}

const [IS_WORD, IS_QUOTE, COUNTS] = [bytesWhere(/\w/), bytesWhere(/["'`]/), bytesWhere(/[a-z\d]/i)]
const WEIGHTS = Int32Array.from(COUNTS, (counts, byte) => (counts ? scrambled(byte | 32) >> 2 : 0))
/** In one look: a byte's weight, then a bit for a dash or a quote, then a bit for a byte of a word. */
const TRAITS = WEIGHTS.map(
  (weight, byte) => (weight << 2) | (IS_QUOTE[byte] || byte === DASH ? 2 : 0) | (IS_WORD[byte] as number),
)
/** A word that is all that a string holds, but for the dashes of a flag, has a second key, with this added. */
const QUOTED = scrambled(1)

// These are shared, since making them for each file takes longer than reading a short one.
const sharedSums = once(() => new Int32Array(2 ** 17))
const recentKeys = once(() => new Int32Array(2 ** 16))

/** A few may be repeated. */
export function keysIn(bytes: Uint8Array): Int32Array {
  const room = (bytes.length >> 1) + 2
  const sums = room <= sharedSums().length ? sharedSums() : new Int32Array(room)
  const marks: number[] = []
  const count = sumParts(bytes, sums, marks)
  const marked = keysAtMarks(bytes, sums, marks)
  const kept = dropRepeats(sums, count)
  const keys = new Int32Array(kept + marked.length)
  keys.set(sums.subarray(0, kept))
  keys.set(marked, kept)
  return keys
}

/**
 * Sums each run of word bytes, and gives their number. No branch ends a run, since a processor would mispredict most.
 * @param marks gets the offset of each dash or quote that follows a run, and then the number of that run
 */
function sumParts(bytes: Uint8Array, sums: Int32Array, marks: number[]): number {
  let count = 0
  let sum = 0
  let wasWord = 0
  for (let at = 0, traitsOf = TRAITS, { length } = bytes; at < length; at++) {
    const traits = traitsOf[bytes[at] as number] as number
    const isWord = traits & 1
    if ((wasWord & (traits >> 1)) === 1) marks.push(at, count)
    sums[count] = sum
    count += wasWord & ~isWord
    sum = (sum + (traits >> 2)) & -isWord
    wasWord = isWord
  }
  sums[count] = sum
  return count + wasWord
}

/** Of the parts that dashes join, and of the words that fill a string. */
function keysAtMarks(bytes: Uint8Array, sums: Int32Array, marks: readonly number[]): number[] {
  const keys: number[] = []
  // The latest parts that were joined run from `first` to `last`.
  for (let mark = 0, first = 0, last = -1; mark < marks.length; mark += 2) {
    let end = marks[mark] as number
    const part = marks[mark + 1] as number
    if (part !== last) first = part
    while (end + 1 < bytes.length && bytes[end] === DASH) end++
    const next = bytes[end] as number
    if (IS_WORD[next] === 1) {
      last = part + 1
      let sum = sums[last] as number
      for (let from = part; from >= first && last - from < MOST_PARTS; from--)
        keys.push((sum = (sum + (sums[from] as number)) | 0))
    } else if (IS_QUOTE[next] === 1 && isOpened(bytes, end)) {
      let sum = QUOTED
      for (let from = part; from >= first; from--) sum = (sum + (sums[from] as number)) | 0
      keys.push(sum)
    }
  }
  return keys
}

/** Whether a quote stands before the word that ends here, or before the two dashes of a flag. */
function isOpened(bytes: Uint8Array, end: number): boolean {
  let dashes = 0
  for (let at = end - 1; at >= 0; at--) {
    const byte = bytes[at] as number
    if (byte !== DASH && IS_WORD[byte] === 0) return IS_QUOTE[byte] === 1 && (dashes === 0 || dashes === 2)
    dashes = byte === DASH ? dashes + 1 : 0
  }
  return false
}

/** Moves what is left to the front, and gives its number. */
function dropRepeats(keys: Int32Array, count: number): number {
  const size = 2 ** Math.min(16, Math.max(4, 32 - Math.clz32(count)))
  const recent = recentKeys().fill(0, 0, size)
  let kept = 0
  for (let at = 0; at < count; at++) {
    const key = keys[at] as number
    keys[kept] = key
    kept += Number(recent[key & (size - 1)] !== key)
    recent[key & (size - 1)] = key
  }
  return kept
}

export function keysOf(content: Content): Int32Array {
  if (content.isBinary) return new Int32Array()
  return keysIn(content.roughBytes)
}

function sumOf(word: string): number {
  let sum = 0
  for (let index = 0; index < word.length; index++) sum = (sum + (WEIGHTS[word.charCodeAt(index)] ?? 0)) | 0
  return sum
}

const NEARLY = /^~[\w-]+$/
const LETTERS = [...'abcdefghijklmnopqrstuvwxyz'].map(sumOf)

function keysNear(word: string): number[] {
  const key = sumOf(word)
  const keys = LETTERS.map((letter) => (key + letter) | 0)
  for (let index = 0; index < word.length; index++) keys.push((key - (WEIGHTS[word.charCodeAt(index)] ?? 0)) | 0)
  return keys
}

/**
 * The ways in which a file can have a phrase. It must have each word, in any order and spelling. A word in double quotes
 * must be a whole string. `~word` stands for that word with a letter more, a letter less, or two letters swapped.
 */
export function wantedFor(phrase: string): readonly Wanted[] {
  if (/^\w+$/.test(phrase)) return [sumOf(phrase) === 0 ? [] : [sumOf(phrase)]]
  if (NEARLY.test(phrase)) return keysNear(phrase).map((key) => [key])
  const keys = Array.from(phrase.matchAll(/"[\w-]+"|\w+(?:-+\w+){0,7}/g), ([word]) =>
    sumOf(word) === 0 ? [] : (sumOf(word) + (word[0] === '"' ? QUOTED : 0)) | 0,
  )
  return [keys.flat()]
}

/** Whether a file with these keys is wanted in one of the ways. */
export function isWanted(keys: Int32Array, ways: readonly Wanted[]): boolean {
  return ways.some((all) => all.every((key) => keys.includes(key)))
}

/** Whether words with these keys can bear on which files have a phrase. */
export function concerns(phrase: string, keys: ReadonlySet<number>): boolean {
  if (keys.size === 0) return false
  return wantedFor(phrase).some((all) => all.length === 0 || all.some((key) => keys.has(key)))
}
