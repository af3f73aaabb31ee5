import { UnreadableError } from '../errors.js'
import { memo } from '../memo.js'
import type { Content } from './content.js'
import type { Git } from './git.js'
import { nameOf, parentOf } from './paths.js'
import type { Repository } from './repository.js'
import { ROOT_ENTRY, entryOf, type Entry, type Snapshot } from './snapshot.js'
import { asFile, type Tree, type TreeItem, type TreeStore } from './trees.js'

/** The files of one commit. Folders are read as they are asked for. */
export class CommitSnapshot implements Snapshot {
  readonly kind = 'commit'
  readonly root: string
  readonly #folders = new Map<string, Promise<Tree | undefined>>()
  /** The folders that have arrived. A search asks about thousands of files, and should not wait for each. */
  readonly #arrived = new Map<string, Tree | undefined>()

  constructor(
    private readonly repository: Repository,
    private readonly trees: TreeStore,
    readonly commit: string,
  ) {
    this.root = repository.root
  }

  head(): Promise<string> {
    return Promise.resolve(this.commit)
  }

  git(): Git | undefined {
    return this.repository.git
  }

  async entry(path: string): Promise<Entry | undefined> {
    if (path === '') return ROOT_ENTRY
    const item = this.#known(path) ?? (await this.#item(path))
    return item && entryOf(path, item.mode, item.id)
  }

  async list(folder: string): Promise<readonly Entry[]> {
    const tree = await this.#folder(folder)
    return tree ? this.trees.list(tree, folder) : []
  }

  async walk(folder: string): Promise<readonly Entry[]> {
    const tree = await this.#folder(folder)
    return tree ? this.trees.walk(tree, folder) : []
  }

  async read(path: string): Promise<Content> {
    const id = await this.contentId(path)
    if (!id) throw new UnreadableError(path, 'is not a file')
    return this.repository.contents.fromGit(path, id)
  }

  async contentId(path: string): Promise<string | undefined> {
    return asFile(this.#known(path) ?? (await this.#item(path)))?.id
  }

  isIgnored(path: string): Promise<boolean> {
    return this.repository.isIgnored(path, this)
  }

  #known(path: string): TreeItem | undefined {
    return this.#arrived.get(parentOf(path))?.get(nameOf(path))
  }

  async #item(path: string): Promise<TreeItem | undefined> {
    const folder = parentOf(path)
    const tree = await this.#folder(folder)
    this.#arrived.set(folder, tree)
    return tree?.get(nameOf(path))
  }

  #folder(path: string): Promise<Tree | undefined> {
    return memo(this.#folders, path, () => this.trees.below(`${this.commit}^{tree}`, path))
  }
}
