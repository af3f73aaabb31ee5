// The words of a file as numbers, so that the files with a word are found without reading any. A word's key is the sum
// of a number for each of its letters and digits. All spellings of a name then have one key, and the keys of the words
// that are one letter away from it can be listed.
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

const bytesWhere = (pattern: RegExp): Uint8Array =>
  Uint8Array.from({ length: 256 }, (_, byte) => Number(pattern.test(String.fromCharCode(byte))))
const [IS_WORD, IS_QUOTE, COUNTS] = [bytesWhere(/\w/), bytesWhere(/["'`]/), bytesWhere(/[a-z\d]/i)]
const WEIGHTS = Int32Array.from(COUNTS, (counts, byte) => (counts ? scrambled(byte | 32) : 0))
/** A word that is all that a string holds, but for the dashes of a flag, has a second key, with this added. */
const QUOTED = scrambled(1)

/** Spares most repeats. It is shared, since making one for each file takes longer than reading a short one. */
const RECENT = new Int32Array(2 ** 16)

/** A few may be repeated. */
export function keysIn(bytes: Uint8Array): Int32Array {
  const { length } = bytes
  const recent = RECENT.subarray(0, 2 ** Math.min(16, Math.max(4, 29 - Math.clz32(length)))).fill(0)
  const mask = recent.length - 1
  const keys: number[] = []
  const sums = new Int32Array(MOST_PARTS)
  for (let at = 0; at < length; at++) {
    if (IS_WORD[bytes[at] as number] === 0) continue
    const start = at
    let sum = 0
    for (let parts = 0; at < length && IS_WORD[bytes[at] as number] === 1; parts++) {
      sums[parts % MOST_PARTS] = sum
      for (; at < length && IS_WORD[bytes[at] as number] === 1; at++)
        sum = (sum + (WEIGHTS[bytes[at] as number] as number)) | 0
      for (let part = Math.min(parts, MOST_PARTS - 1); part >= 0; part--) {
        const key = (sum - (sums[part] as number)) | 0
        if (recent[key & mask] !== key) keys.push((recent[key & mask] = key))
      }
      while (at < length && bytes[at] === DASH) at++
    }
    if (at === length || IS_QUOTE[bytes[at] as number] === 0) continue
    const opening = start > 2 && bytes[start - 1] === DASH && bytes[start - 2] === DASH ? start - 3 : start - 1
    if (opening >= 0 && IS_QUOTE[bytes[opening] as number] === 1) keys.push((sum + QUOTED) | 0)
  }
  return new Int32Array(keys)
}

export function keysOf(content: Content): Int32Array {
  if (content.isBinary) return new Int32Array()
  return keysIn(content.encoding.startsWith('utf-16') ? Buffer.from(content.text()) : content.bytes)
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

/** Whether words with these keys can bear on which files have a phrase. */
export function concerns(phrase: string, keys: ReadonlySet<number>): boolean {
  if (keys.size === 0) return false
  return wantedFor(phrase).some((all) => all.length === 0 || all.some((key) => keys.has(key)))
}
