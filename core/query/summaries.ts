// What is kept of each file, by its content id, so that a search need not read it.
import pLimit, { type LimitFunction } from 'p-limit'
import { unlessUnreadable } from '../errors.js'
import { memo, oncePer } from '../memo.js'
import type { Content } from '../repo/content.js'
import type { Revision } from './revision.js'
import { filterOf, type TextFilter } from './text-filter.js'
import { keysOf } from './word-keys.js'

export interface Summary<Value> {
  /** Of its file in the cache. */
  readonly name: string
  of(content: Content): Uint8Array
  /** From what the cache holds. */
  restore(bytes: Uint8Array): Value
}

export const FILTERS: Summary<TextFilter> = { name: 'filters', of: filterOf, restore: (bytes) => bytes }

export const WORDS: Summary<Int32Array> = {
  name: 'words',
  of: (content) => new Uint8Array(keysOf(content).buffer),
  restore: ({ buffer, byteOffset, length }) => new Int32Array(buffer, byteOffset, length / 4),
}

/** Enough for their reads to travel to git together, and few enough that their content does not pile up. */
const FILES_AT_ONCE = 128

/** Many searches ask for the same files at once. They take turns, so that only the first reads them. */
const queues = oncePer<Revision, Map<string, LimitFunction>>(() => new Map())

/** One for each file, or undefined for a file that cannot be read. */
export async function summariesOf<File extends { readonly id?: string }, Value>(
  { environment, present }: Revision,
  summary: Summary<Value>,
  files: readonly File[],
  read: (file: File) => Promise<Content>,
): Promise<(Value | undefined)[]> {
  const shelf = environment.cache.shelf(summary.name, environment.stamps.derived)
  const keptFor = (id: string | undefined): Value | undefined => {
    const kept = id === undefined ? undefined : shelf.get<Uint8Array>(id)
    return kept && summary.restore(kept.value)
  }
  const values = files.map(({ id }) => keptFor(id))
  const lacking = [...files.entries()].filter(([index]) => values[index] === undefined)
  const readLacking = async (file: File): Promise<Content | undefined> =>
    keptFor(file.id) === undefined ? read(file).catch(unlessUnreadable(undefined)) : undefined
  const fillOne = async ([index, file]: [number, File]): Promise<void> => {
    const content = await readLacking(file)
    if (content) shelf.set(content.id, summary.of(content), true)
    values[index] = keptFor(content?.id ?? file.id)
  }
  // As each file arrives the next is asked for, so git never waits for these to be gone through.
  const fill = (): Promise<unknown> => pLimit(FILES_AT_ONCE).map(lacking, fillOne)
  if (lacking.length > 0) await memo(queues(present), summary.name, () => pLimit(1))(fill)
  return values
}
