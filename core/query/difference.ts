// The one question behind the cache, --staged, --since and the editor: does a change touch what was read?
import { editedLines } from '../edited-part.js'
import { memo, once, oncePer } from '../memo.js'
import type { Change } from '../repo/changes.js'
import type { Content } from '../repo/content.js'
import { nameOf, parentOf } from '../repo/paths.js'
import type { Snapshot } from '../repo/snapshot.js'
import { isAspectSame } from './aspects.js'
import { isInSearch, pathOfAspect, type Reads } from './reads.js'
import { concerns, keysIn } from './word-keys.js'

/** Past this many changed files, looking for a text in each is no quicker than computing afresh. */
const MOST_FILES_SEARCHED = 300

export type Load = (path: string, contentId: string) => Promise<Content | undefined>

/** Some changes, by path. */
export class ChangedPaths {
  readonly #changed = new Set<string>()
  /** The files that came, went or changed their type, and the folders above them. */
  readonly reshaped = new Set<string>()
  readonly #names = new Set<string>()

  constructor(readonly changes: readonly Change[]) {
    for (const { path, type } of changes) {
      this.#changed.add(path)
      if (type === 'modified') continue
      for (let place = path; !this.reshaped.has(place); place = parentOf(place)) {
        this.reshaped.add(place)
        this.#names.add(nameOf(place))
      }
    }
  }

  /** Folders that were found and texts that were looked for take more than paths to tell, and are left out. */
  touch(reads: Reads): boolean {
    return this.touchWholeFiles(reads) || this.aspectsIn(reads).length > 0
  }

  /** The same, without the files of which only one thing was asked. */
  touchWholeFiles(reads: Reads): boolean {
    if (this.changes.length === 0) return false
    const { files = [], searches = [], entries = [], lists = [], walks = [], names = [] } = reads
    if (files.some((file) => this.#changed.has(file))) return true
    if (searches.some((search) => this.changes.some(({ path }) => isInSearch(search, path)))) return true
    if (this.reshaped.size === 0) return false
    const isReshaped = (path: string): boolean => this.reshaped.has(path)
    return [entries, lists, walks].some((paths) => paths.some(isReshaped)) || names.some((one) => this.#names.has(one))
  }

  aspectsIn({ aspects = [] }: Reads): string[] {
    return this.changes.length === 0 ? [] : aspects.filter((aspect) => this.#changed.has(pathOfAspect(aspect)))
  }
}

/** What lies between the files that something was computed from and those of a snapshot. */
export class Difference {
  readonly #files: ChangedPaths
  readonly #commits: ChangedPaths | undefined
  readonly #gained = new Map<string, boolean>()
  readonly #altered = new Map<string, Promise<boolean>>()

  /** @param commits what the commits on either side alone did. Undefined if that is not known. */
  constructor(
    files: readonly Change[],
    commits: readonly Change[] | undefined,
    private readonly target: Snapshot,
    private readonly load: Load,
    /** How many steps of the journal it spans. */
    readonly steps: number,
  ) {
    this.#files = new ChangedPaths(files)
    this.#commits = commits && new ChangedPaths(commits)
  }

  get size(): number {
    return this.#files.changes.length + (this.#commits?.changes.length ?? 0)
  }

  get hasSameCommits(): boolean {
    return this.#commits?.changes.length === 0
  }

  /** Facts are not considered. */
  async touches(reads: Reads): Promise<boolean> {
    if (this.#files.touchWholeFiles(reads)) return true
    if (reads.usesHistory && (this.#commits?.touch(reads) ?? true)) return true
    for (const aspect of this.#files.aspectsIn(reads))
      if (await memo(this.#altered, aspect, () => this.#alters(aspect))) return true
    for (const folder of this.#files.reshaped.size > 0 ? (reads.folders ?? []) : []) {
      if (this.#files.reshaped.has(folder) && (await this.target.entry(folder))?.type !== 'folder') return true
    }
    if ((!reads.texts && !reads.words) || this.#files.changes.length === 0) return false
    // A file that had a text or word was a candidate, and is among the files read if it mattered.
    const edits = await this.#edits()
    if (edits === undefined || (reads.texts && this.#gainAny(edits, reads.texts))) return true
    // The edited lines rule out most words, and are far quicker to go through than whole files.
    for (const gainedKeys of reads.words ? [this.#keysInEditedLines, this.#gainedKeys] : []) {
      const keys = await gainedKeys()
      if (!reads.words?.some((phrase) => concerns(phrase, keys))) return false
    }
    return reads.words !== undefined
  }

  async #alters(aspect: string): Promise<boolean> {
    const edit = (await this.#edits())?.find(({ path }) => path === pathOfAspect(aspect))
    return !edit || !isAspectSame(aspect, edit.after)
  }

  readonly #keysInEditedLines = once(() =>
    this.#keysGained((before, after) => editedLines(before, after, 0).map((lines) => keysIn(Buffer.from(lines)))),
  )

  readonly #gainedKeys = once(() => this.#keysGained((...texts) => texts.map((text) => keysIn(Buffer.from(text)))))

  async #keysGained(keysOf: (before: string, after: string) => Int32Array[]): Promise<Set<number>> {
    const gained = new Set<number>()
    for (const { after, before } of (await this.#edits()) ?? []) {
      const [old, now = []] = keysOf(textOf(before), textOf(after))
      const had = new Set(old)
      for (const key of now) if (!had.has(key)) gained.add(key)
    }
    return gained
  }

  #gainAny(edits: readonly Edit[], texts: readonly string[]): boolean {
    for (const text of texts) {
      if (!this.#gained.has(text)) {
        let isGained = false
        for (const edit of edits) {
          const [old, now] = [textOf(edit.before), loweredText(edit.after)]
          edit.passage ??= editedLines(old, now, 0)[1]
          isGained ||= (text.includes('\n') ? now : edit.passage).includes(text) && !old.includes(text)
        }
        this.#gained.set(text, isGained)
      }
      if (this.#gained.get(text)) return true
    }
    return false
  }

  /** Undefined if there are too many, or one cannot be read. */
  readonly #edits = once(async (): Promise<Edit[] | undefined> => {
    const changes = this.#files.changes.filter(({ after }) => after !== undefined)
    if (changes.length > MOST_FILES_SEARCHED) return undefined
    const loading = changes.map(async ({ path, ...ids }) => {
      const [before, after] = await Promise.all(
        [ids.before, ids.after].map(async (id) => (id ? this.load(path, id) : undefined)),
      )
      return { path, before, after }
    })
    const edits = await Promise.all(loading)
    return edits.every((edit): edit is Edit => edit.after !== undefined) ? edits : undefined
  })
}

interface Edit {
  readonly path: string
  readonly after: Content
  readonly before: Content | undefined
  /** The only part of `after` in which a text of one line can be new. */
  passage?: string
}

const textOf = (content: Content | undefined): string => (content?.isBinary === false ? loweredText(content) : '')
const loweredText = oncePer((content: Content): string => content.text().toLowerCase())

export function reversed({ path, type, before, after }: Change): Change {
  const opposite = type === 'added' ? 'deleted' : type === 'deleted' ? 'added' : type
  return { path, type: opposite, before: after, after: before }
}

/** The changes that several runs of them come to. */
export function combined(runs: readonly (readonly Change[])[]): Change[] {
  const byPath = new Map<string, Change[]>()
  for (const change of runs.flat()) memo(byPath, change.path, () => []).push(change)
  return [...byPath].flatMap(([path, changes]): Change[] => {
    const [before, after] = [changes[0]?.before, changes.at(-1)?.after]
    const isEdit = changes.every(({ type }) => type === 'modified')
    return isEdit && before === after ? [] : [{ path, type: isEdit ? 'modified' : 'retyped', before, after }]
  })
}
