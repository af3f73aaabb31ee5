// What a computation read from a snapshot, and so what can change its result.
import { oncePer } from '../memo.js'
import type { Tracked } from './cache.js'
import type { Change } from './changes.js'
import { extensionOf, isWithin, parentOf } from './paths.js'
import type { Snapshot } from './snapshot.js'

/** Past this many files read below one walked folder, they are recorded as a search of it. */
const MOST_NAMED_FILES = 20

/** Plain data. */
export interface Reads {
  /** Paths whose entry was asked for, whether or not there was one. */
  readonly entries: readonly string[]
  /** Folders that were listed. */
  readonly lists: readonly string[]
  /** Folders that were listed to the bottom. */
  readonly walks: readonly string[]
  /** Files whose content was read. */
  readonly files: readonly string[]
  /** Walked folders below which any file with one of these extensions may have been read. */
  readonly searches: readonly { readonly folder: string; readonly extensions: readonly string[] }[]
  /** Paths that were held against the ignore rules. */
  readonly ignores: readonly string[]
  readonly usesGit: boolean
}

export async function recordReads<Value>(
  snapshot: Snapshot,
  compute: (snapshot: Snapshot) => Promise<Value>,
): Promise<Tracked<Value>> {
  const entries = new Set<string>()
  const lists = new Set<string>()
  const walks = new Set<string>()
  const files = new Set<string>()
  const ignores = new Set<string>()
  let usesGit = false
  const noting =
    <Result>(seen: Set<string>, read: (path: string) => Result) =>
    (path: string): Result => {
      seen.add(path)
      return read(path)
    }
  const value = await compute({
    kind: snapshot.kind,
    root: snapshot.root,
    commit: snapshot.commit,
    git: () => {
      usesGit = true
      return snapshot.git()
    },
    entry: noting(entries, (path) => snapshot.entry(path)),
    list: noting(lists, (path) => snapshot.list(path)),
    walk: noting(walks, (path) => snapshot.walk(path)),
    read: noting(files, (path) => snapshot.read(path)),
    contentId: noting(files, (path) => snapshot.contentId(path)),
    isIgnored: noting(ignores, (path) => snapshot.isIgnored(path)),
  })
  const searches = [...walks].sort().flatMap((folder) => takeSearch(folder, files))
  const outsideWalks = (path: string): boolean => !searches.some(({ folder }) => isWithin(folder, path))
  const reads: Reads = {
    entries: [...entries].filter(outsideWalks).sort(),
    lists: [...lists].filter(outsideWalks).sort(),
    walks: [...walks].filter((folder) => folder === '' || outsideWalks(parentOf(folder))).sort(),
    files: [...files].sort(),
    searches,
    ignores: [...ignores].sort(),
    usesGit,
  }
  return { value, reads }
}

function takeSearch(folder: string, files: Set<string>): Reads['searches'] {
  const below = [...files].filter((file) => isWithin(folder, file))
  if (below.length <= MOST_NAMED_FILES) return []
  for (const file of below) files.delete(file)
  return [{ folder, extensions: [...new Set(below.map(extensionOf))].sort() }]
}

/** Whether the content of this file was read, or may have been. */
export function readsContentOf(reads: Reads, path: string): boolean {
  return (
    reads.files.includes(path) ||
    reads.searches.some(({ folder, extensions }) => isWithin(folder, path) && extensions.includes(extensionOf(path)))
  )
}

/** Whether a change to one file can alter what was read. What git itself answered is not considered. */
export function isTouchedBy(reads: Reads, { path, type }: Pick<Change, 'path' | 'type'>): boolean {
  if (readsContentOf(reads, path)) return true
  if (reads.ignores.length > 0 && (path === '.gitignore' || path.endsWith('/.gitignore'))) return true
  if (type === 'modified') return false
  const holds = (folder: string): boolean => isWithin(folder, path)
  return (
    reads.entries.includes(path) || [reads.walks, reads.lists, namedPathsOf(reads)].some((paths) => paths.some(holds))
  )
}

/** The entries that were asked about for their own sake, and not as folders on the way to another. */
export const namedPathsOf = oncePer(({ entries, files, lists, walks }: Reads): readonly string[] => {
  const onTheWay = new Set([...entries, ...files, ...lists, ...walks].map(parentOf))
  return entries.filter((entry) => entry !== '' && !onTheWay.has(entry))
})

export function mergeReads(all: readonly Reads[]): Reads {
  const union = (pick: (reads: Reads) => readonly string[]): string[] => [...new Set(all.flatMap(pick))].sort()
  return {
    entries: union(({ entries }) => entries),
    lists: union(({ lists }) => lists),
    walks: union(({ walks }) => walks),
    files: union(({ files }) => files),
    searches: all.flatMap(({ searches }) => searches),
    ignores: union(({ ignores }) => ignores),
    usesGit: all.some(({ usesGit }) => usesGit),
  }
}
