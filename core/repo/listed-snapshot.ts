import { UnreadableError } from '../errors.js'
import { memo } from '../memo.js'
import type { Content } from './content.js'
import type { Git } from './git.js'
import { compareText, parentOf } from './paths.js'
import type { Repository } from './repository.js'
import { ROOT_ENTRY, type Entry, type Snapshot } from './snapshot.js'

export interface ListedFile extends Entry {
  /** Undefined until it is read, for a file that git has not hashed as it stands. */
  id: string | undefined
  readonly onDisk: boolean
}

/** A snapshot whose files are all known up front: the working tree, the index or a plain folder. */
export class ListedSnapshot implements Snapshot {
  readonly root: string
  readonly commit: string | undefined
  readonly #files: ReadonlyMap<string, ListedFile>
  readonly #folders = new Map<string, Entry[]>([['', []]])
  readonly #walks = new Map<string, readonly Entry[]>()

  constructor(
    readonly kind: 'folder' | 'worktree' | 'index',
    private readonly repository: Repository,
    files: ReadonlyMap<string, ListedFile>,
  ) {
    this.root = repository.root
    this.commit = repository.git?.head
    this.#files = files
    for (const file of files.values()) this.#childrenOf(parentOf(file.path)).push(file)
    for (const children of this.#folders.values()) children.sort((a, b) => compareText(a.path, b.path))
  }

  git(): Git | undefined {
    return this.repository.git
  }

  entry(path: string): Promise<Entry | undefined> {
    return Promise.resolve(this.#files.get(path) ?? (this.#folders.has(path) ? { ...ROOT_ENTRY, path } : undefined))
  }

  list(folder: string): Promise<readonly Entry[]> {
    return Promise.resolve(this.#folders.get(folder) ?? [])
  }

  walk(folder: string): Promise<readonly Entry[]> {
    return Promise.resolve(memo(this.#walks, folder, () => this.#collect(folder, [])))
  }

  async read(path: string): Promise<Content> {
    const file = this.#files.get(path)
    if (!file || file.type === 'submodule') throw new UnreadableError(path, 'is not a file')
    if (!file.onDisk && file.id) return this.repository.contents.fromGit(path, file.id)
    const content = this.repository.contents.fromDisk(file, file.id)
    file.id = content.id
    return content
  }

  async contentId(path: string): Promise<string | undefined> {
    const file = this.#files.get(path)
    if (!file || file.type === 'submodule') return undefined
    return file.id ?? (await this.read(path).catch(() => undefined))?.id
  }

  isIgnored(path: string): Promise<boolean> {
    return this.repository.isIgnored(path)
  }

  #childrenOf(folder: string): Entry[] {
    return memo(this.#folders, folder, () => {
      this.#childrenOf(parentOf(folder)).push({ ...ROOT_ENTRY, path: folder })
      return []
    })
  }

  #collect(folder: string, found: Entry[]): Entry[] {
    for (const entry of this.#folders.get(folder) ?? []) {
      found.push(entry)
      if (entry.type === 'folder') this.#collect(entry.path, found)
    }
    return found
  }
}
