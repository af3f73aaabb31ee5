import { UnreadableError } from '../errors.js'
import { memo, once, oncePer } from '../memo.js'
import type { Content } from './content.js'
import type { Git } from './git.js'
import { compareText, parentOf } from './paths.js'
import type { Repository } from './repository.js'
import { ROOT_ENTRY, type Entry, type Snapshot } from './snapshot.js'

export interface ListedFile extends Entry {
  /** Undefined until it is read, for a file that git has not hashed as it stands. */
  id: string | undefined
  readonly onDisk: boolean
  /** True if git has not hashed it as it stands. `indexId` is then what the index has for it, if anything. */
  readonly isUnhashed?: boolean
  readonly indexId?: string
  /** What an editor holds in place of the file. */
  readonly content?: Content
}

const inOrder = oncePer((entries: readonly Entry[]) => entries.toSorted((a, b) => compareText(a.path, b.path)))

/** A snapshot whose files are all known up front: the working tree, the index or a plain folder. */
export class ListedSnapshot implements Snapshot {
  readonly root: string
  readonly commit: string | undefined
  readonly #walks = new Map<string, readonly Entry[]>()

  /**
   * @param listedAt when git was asked for the files, in milliseconds
   * @param under the snapshot that this one is, but for some contents
   * @param held the paths that have those
   */
  constructor(
    readonly kind: 'folder' | 'worktree' | 'index',
    private readonly repository: Repository,
    readonly files: ReadonlyMap<string, ListedFile>,
    private readonly listedAt = Infinity,
    readonly under?: ListedSnapshot,
    readonly held: readonly string[] = [],
  ) {
    this.root = repository.root
    this.commit = repository.git?.head
  }

  /** The same files, with these in place of their own. They need not be on disk. */
  withContents(contents: ReadonlyMap<string, Content>): ListedSnapshot {
    if (contents.size === 0) return this
    const files = new Map(this.files)
    for (const [path, content] of contents) {
      const { executable = false, isUnhashed, indexId, id } = files.get(path) ?? {}
      const state = { id: content.id, onDisk: false, isUnhashed: true, indexId: isUnhashed ? indexId : id }
      files.set(path, {
        path,
        type: 'file',
        executable,
        ...state,
        content: this.repository.contents.keepDraft(content),
      })
    }
    const held = [...new Set([...this.held, ...contents.keys()])]
    return new ListedSnapshot(this.kind, this.repository, files, this.listedAt, this.under ?? this, held)
  }

  /** `MODE ID PATH` for each file, with a NUL between them. Equal for snapshots that have the same files. */
  readonly listing = once(async (): Promise<string> => {
    const records: string[] = []
    for (const { path, type, executable, id } of this.files.values()) {
      const known = type === 'submodule' ? '' : (id ?? (await this.contentId(path)) ?? '')
      records.push(`${executable ? 'x' : type[0]} ${known} ${path}`)
    }
    return records.join('\0')
  })

  readonly head = once(async (): Promise<string | undefined> => {
    const git = this.kind === 'index' ? this.repository.git : undefined
    return (git && (await (await import('./staged-commit.js')).stagedCommit(git))) ?? this.commit
  })

  git(): Git | undefined {
    return this.repository.git
  }

  entry(path: string): Promise<Entry | undefined> {
    return Promise.resolve(this.files.get(path) ?? (this.#folders().has(path) ? { ...ROOT_ENTRY, path } : undefined))
  }

  list(folder: string): Promise<readonly Entry[]> {
    return Promise.resolve(this.#children(folder))
  }

  walk(folder: string): Promise<readonly Entry[]> {
    return Promise.resolve(memo(this.#walks, folder, () => this.#collect(folder, [])))
  }

  async read(path: string): Promise<Content> {
    const file = this.files.get(path)
    if (!file || file.type === 'submodule') throw new UnreadableError(path, 'is not a file')
    if (file.content) return file.content
    // A file that was saved after it was listed is read as it was listed, or results would be kept under a wrong id.
    const content = file.onDisk ? this.repository.contents.fromDisk(file, this.listedAt) : undefined
    file.id ??= content?.id
    return content ?? this.repository.contents.fromGit(path, file.id ?? '')
  }

  async contentId(path: string): Promise<string | undefined> {
    const file = this.files.get(path)
    if (!file || file.type === 'submodule') return undefined
    return file.id ?? (await this.read(path).catch(() => undefined))?.id
  }

  isIgnored(path: string): Promise<boolean> {
    return this.repository.isIgnored(path, this)
  }

  /** What each folder has, in no order. The folders in which an editor holds nothing are shared with `under`. */
  readonly #folders = once((): ReadonlyMap<string, readonly Entry[]> => {
    const folders = this.under ? this.under.#folders() : new Map([['', []]])
    const changed = new Map<string, Entry[]>()
    const childrenOf = (folder: string): Entry[] =>
      memo(changed, folder, () => {
        if (!folders.has(folder)) childrenOf(parentOf(folder)).push({ ...ROOT_ENTRY, path: folder })
        return folders.get(folder)?.filter(({ path, type }) => type === 'folder' || !this.held.includes(path)) ?? []
      })
    let folder = ''
    let children = childrenOf(folder)
    for (const file of this.under ? this.held.map((path) => this.files.get(path) as Entry) : this.files.values()) {
      // Git lists the files of a folder together.
      const parent = parentOf(file.path)
      if (parent !== folder) children = childrenOf((folder = parent))
      children.push(file)
    }
    return this.under ? new Map([...folders, ...changed]) : changed
  })

  #children(folder: string): readonly Entry[] {
    return inOrder(this.#folders().get(folder) ?? [])
  }

  #collect(folder: string, found: Entry[]): Entry[] {
    for (const entry of this.#children(folder)) {
      found.push(entry)
      if (entry.type === 'folder') this.#collect(entry.path, found)
    }
    return found
  }
}
