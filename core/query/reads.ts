// What a computation read, and so what can change its result.
import { oncePer } from '../memo.js'
import { extensionOf, isWithin, parentOf } from '../repo/paths.js'

export const READ_TYPES = [
  'entries',
  'folders',
  'lists',
  'walks',
  'files',
  'aspects',
  'names',
  'texts',
  'words',
  'notices',
] as const

/** Plain data. What is empty is left out. */
export interface Reads {
  /** Paths whose entry was asked for, and was no folder or was not there. */
  readonly entries?: readonly string[]
  /** Paths whose entry was a folder. */
  readonly folders?: readonly string[]
  /** Folders that were listed. */
  readonly lists?: readonly string[]
  /** Folders that were listed to the bottom. */
  readonly walks?: readonly string[]
  /** Files whose content was read. */
  readonly files?: readonly string[]
  /** Files of which one thing was asked: the path, the aspect's name, the question and the answer's mark, with a NUL between them. */
  readonly aspects?: readonly string[]
  /** Folders below which any file with one of these extensions may have been read. */
  readonly searches?: readonly Search[]
  /** Names that were looked for in every folder. */
  readonly names?: readonly string[]
  /** Texts that were looked for in many files, in lower case. */
  readonly texts?: readonly string[]
  /** Phrases whose words were looked for in many files. */
  readonly words?: readonly string[]
  /** True if it also read what commits did to all of the above. */
  readonly usesHistory?: true
  /** Answers that no file holds, such as the day. They are checked by asking again. */
  readonly facts?: Readonly<Record<string, string>>
  /** What it had to say about the run as a whole. A result from the cache says it again. */
  readonly notices?: readonly string[]
}

export interface Search {
  readonly folder: string
  readonly extensions: readonly string[]
}

export function isInSearch({ folder, extensions }: Search, path: string): boolean {
  return isWithin(folder, path) && extensions.includes(extensionOf(path))
}

export function pathOfAspect(aspect: string): string {
  return aspect.slice(0, aspect.indexOf('\0'))
}

/** Whether the content of this file was read, or may have been. */
export function readsContentOf({ files = [], aspects = [], searches = [] }: Reads, path: string): boolean {
  return [...files, ...aspects.map(pathOfAspect)].includes(path) || searches.some((search) => isInSearch(search, path))
}

/** The entries that were asked about for their own sake, and not as folders on the way to another. */
export const namedPathsOf = oncePer(
  ({ entries = [], folders = [], files = [], lists = [], walks = [] }: Reads): readonly string[] => {
    const onTheWay = new Set([...entries, ...folders, ...files, ...lists, ...walks].map(parentOf))
    return [...entries, ...folders].filter((entry) => entry !== '' && !onTheWay.has(entry))
  },
)

/** The same reads, with more than `most` files below one walked folder put as a search of that folder. */
export function withSearches(reads: Reads, most: number): Reads {
  let { files = [] } = reads
  const found: Search[] = []
  for (const folder of files.length > most ? (reads.walks ?? []).toSorted() : []) {
    const below = files.filter((file) => isWithin(folder, file))
    if (below.length <= most) continue
    files = files.filter((file) => !isWithin(folder, file))
    found.push({ folder, extensions: [...new Set(below.map(extensionOf))].sort() })
  }
  if (found.length === 0) return reads
  const isOutside = (path: string): boolean => !found.some(({ folder }) => isWithin(folder, path))
  return {
    ...reads,
    entries: reads.entries?.filter(isOutside),
    folders: reads.folders?.filter(isOutside),
    lists: reads.lists?.filter(isOutside),
    walks: reads.walks?.filter((folder) => folder === '' || isOutside(parentOf(folder))),
    files,
    searches: [...(reads.searches ?? []), ...found],
  }
}
