// A short summary of a file that tells most texts which it lacks, so that a search need not read it. It is a Bloom
// filter of the file's runs of four bytes, with capitals folded.
import type { Content } from '../repo/content.js'

export type TextFilter = Uint8Array

/** A text as `mayHold` takes it. */
export type Probe = readonly number[]

const BITS = 8
const LONGEST_FILTER = 2 ** 17

const FOLDED = Uint8Array.from({ length: 256 }, (_, byte) => (byte >= 65 && byte <= 90 ? byte + 32 : byte))

function hashOf(run: number): number {
  return Math.imul(run ^ (run >>> 15), 0x9e3779b1) >>> 10
}

export function filterOfBytes(bytes: Uint8Array): TextFilter {
  let length = 16
  while (length * BITS * 1.25 < bytes.length && length < LONGEST_FILTER) length *= 2
  const filter = new Uint8Array(length)
  for (let index = 0, run = 0; index < bytes.length; index++) {
    run = (run << 8) | (FOLDED[bytes[index] ?? 0] ?? 0)
    const hash = hashOf(run)
    const place = hash & (length - 1)
    filter[place] = (filter[place] ?? 0) | (1 << ((hash >>> 17) % BITS))
  }
  return filter
}

export function filterOf(content: Content): TextFilter {
  return filterOfBytes(content.roughBytes)
}

/** Only runs of printable ASCII are looked for, since those are the same bytes in any encoding. */
export function probeOf(text: string): Probe {
  const hashes: number[] = []
  for (let index = 0, run = 0, length = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index)
    length = unit >= 32 && unit < 127 ? length + 1 : 0
    run = (run << 8) | (FOLDED[unit] ?? 0)
    if (length >= 4) hashes.push(hashOf(run))
  }
  return hashes
}

/** False only if the file lacks the text, in whatever case. */
export function mayHold(filter: TextFilter, probe: Probe): boolean {
  for (const hash of probe) {
    const bits = filter[hash & (filter.length - 1)] ?? 0
    if ((bits & (1 << ((hash >>> 17) % BITS))) === 0) return false
  }
  return true
}
