// The words of a file as numbers, so that the files with a word are found without reading any. A word's key is the sum
// of a number for each of its letters and digits. All spellings of a name then have one key, and the keys of the words
// that are one letter away from it can be listed.
import { bytesWhere } from '../byte-table.js'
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
const WEIGHTS = Int32Array.from(COUNTS, (counts, byte) => (counts ? scrambled(byte | 32) : 0))
/** A word that is all that a string holds, but for the dashes of a flag, has a second key, with this added. */
const QUOTED = scrambled(1)

// These are shared, since making them for each file takes longer than reading a short one.
/** Spares most repeats. */
const RECENT = new Int32Array(2 ** 16)
/** Where runs of word bytes start and end, in turn, and the sum of all weights before each such place. */
const [EDGES, SUMS] = [new Int32Array(2 ** 18), new Int32Array(2 ** 18)]

/** It has no branch, since a processor mispredicts the end of nearly every word. Gives the number of edges. */
function findEdges(bytes: Uint8Array, places: Int32Array, totals: Int32Array): number {
  let count = 0
  let wasWord = 0
  let sum = 0
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number
    const isWord = IS_WORD[byte] as number
    places[count] = at
    totals[count] = sum
    count += isWord ^ wasWord
    wasWord = isWord
    sum = (sum + (WEIGHTS[byte] as number)) | 0
  }
  places[count] = bytes.length
  totals[count] = sum
  return count + wasWord
}

/** A few may be repeated. */
export function keysIn(bytes: Uint8Array): Int32Array {
  const { length } = bytes
  const room = length + 2
  const [places, totals] = room <= EDGES.length ? [EDGES, SUMS] : [new Int32Array(room), new Int32Array(room)]
  const count = findEdges(bytes, places, totals)
  const recent = RECENT.subarray(0, 2 ** Math.min(16, Math.max(4, 29 - Math.clz32(length)))).fill(0)
  const mask = recent.length - 1
  const keys: number[] = []
  // `first` is the edge at which the parts began that dashes join to this one.
  for (let edge = 0, first = 0; edge < count; edge += 2) {
    const total = totals[edge + 1] as number
    for (let from = Math.max(first, edge - 2 * (MOST_PARTS - 1)); from <= edge; from += 2) {
      const key = (total - (totals[from] as number)) | 0
      if (recent[key & mask] !== key) keys.push((recent[key & mask] = key))
    }
    let end = places[edge + 1] as number
    while (end < length && bytes[end] === DASH) end++
    if (end === length) break
    const next = bytes[end] as number
    if (IS_WORD[next] === 1) continue
    if (IS_QUOTE[next] === 1 && isOpened(bytes, places[first] as number))
      keys.push((total - (totals[first] as number) + QUOTED) | 0)
    first = edge + 2
  }
  return new Int32Array(keys)
}

function isOpened(bytes: Uint8Array, start: number): boolean {
  const opening = start > 2 && bytes[start - 1] === DASH && bytes[start - 2] === DASH ? start - 3 : start - 1
  return opening >= 0 && IS_QUOTE[bytes[opening] as number] === 1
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
