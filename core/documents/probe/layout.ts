import { isDeepStrictEqual } from 'node:util'
import { diffArrays } from 'diff'
import { parseDocument } from 'yaml'

const DIFF_LIMIT_MS = 2000

/** Printing YAML pads and wraps all of it anew. This gives back their old form to the lines that say what they said. */
export function withLayoutOf(original: string, printed: string): string {
  const [before, after] = [original.split('\n'), printed.split('\n')]
  const bare = (lines: readonly string[]): string => lines.join('').replace(/\s+/g, '')
  const keyOf = (line: string): string => `${line.search(/\S/)} ${bare([line])}`
  const parts = diffArrays(before.map(keyOf), after.map(keyOf), { timeout: DIFF_LIMIT_MS })
  if (!parts) return printed
  const pieces: string[][] = []
  let removed: string[] = []
  for (const part of parts) {
    const old = part.added ? removed : before.splice(0, part.count)
    const fresh = part.removed ? [] : after.splice(0, part.count)
    removed = part.removed ? old : []
    if (!part.removed) pieces.push(old.length > 0 && bare(old) === bare(fresh) ? old : fresh)
  }
  const restored = pieces.flat().join('\n')
  return isDeepStrictEqual(dataOf(restored), dataOf(printed)) ? restored : printed
}

function dataOf(text: string): unknown {
  const document = parseDocument(text, { merge: true, logLevel: 'error' })
  return document.errors.length > 0 ? undefined : document.toJS()
}
