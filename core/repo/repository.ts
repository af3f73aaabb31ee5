import { existsSync, realpathSync, statSync } from 'node:fs'
import path from 'node:path'
import { UserError, errorCodeOf } from '../errors.js'
import { memo, once } from '../memo.js'
import { CommitLog } from './commit-log.js'
import { CommitSnapshot } from './commit-snapshot.js'
import { ContentStore } from './content-store.js'
import { FileVersions } from './file-versions.js'
import { Git } from './git.js'
import { IgnoredPaths } from './ignored-paths.js'
import { ListedSnapshot } from './listed-snapshot.js'
import { listIndex, listWorktree } from './listings.js'
import type { PlainFolder } from './plain-folder.js'
import { nameOf } from './paths.js'
import type { Snapshot } from './snapshot.js'
import { TreeStore } from './trees.js'

/** A git repository or a plain folder, as it stood when it was opened. It hands out snapshots, and must be closed. */
export class Repository {
  readonly contents: ContentStore
  #ignored: IgnoredPaths | undefined
  #plainFolder: PlainFolder | undefined
  readonly trees: TreeStore | undefined
  readonly #commits = new Map<string, Snapshot>()

  private constructor(
    readonly root: string,
    readonly git: Git | undefined,
    /** True for a repository that is read as a plain folder because git is not installed. */
    readonly lacksGitProgram = false,
  ) {
    this.contents = new ContentStore(root, git)
    this.#ignored = git && new IgnoredPaths(git)
    this.trees = git && new TreeStore(git.objects)
  }

  static of(git: Git): Repository {
    return new Repository(git.root, git.reopened())
  }

  /** Opens the repository around `folder`, or the folder itself if there is none. */
  static async open(folder: string): Promise<Repository> {
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${folder} is not a folder.`)
    const cwd = realpathSync.native(folder)
    try {
      const git = await Git.discover(cwd)
      return new Repository(git?.root ?? cwd, git)
    } catch (error) {
      if (errorCodeOf(error) !== 'ENOENT') throw error
      const root = checkoutAround(cwd)
      return new Repository(root ?? cwd, undefined, root !== undefined)
    }
  }

  /** The files as they are now. Each call lists them afresh. */
  async worktree(): Promise<ListedSnapshot> {
    const listedAt = Date.now()
    this.#ignored = this.git && new IgnoredPaths(this.git)
    if (this.git) return new ListedSnapshot('worktree', this, await listWorktree(this.git), listedAt)
    return new ListedSnapshot('folder', this, (await this.#scanFolder()).files)
  }

  async #scanFolder(): Promise<PlainFolder> {
    return (this.#plainFolder = new (await import('./plain-folder.js')).PlainFolder(this.root))
  }

  /** @param without paths to leave out */
  async index(without: readonly string[] = []): Promise<ListedSnapshot> {
    const files = await listIndex(this.requireGit('The index'))
    for (const path of without) files.delete(path)
    return new ListedSnapshot('index', this, files)
  }

  /** Whether another, opened later, has the same commits behind it. */
  hasSameHistory({ git }: Repository): boolean {
    const stateOf = (one: Git | undefined): string =>
      JSON.stringify([
        one?.gitDir,
        one?.head,
        one?.mergeHeads(),
        [...(one?.shallowBoundary() ?? [])],
        one?.promisedPacks(),
      ])
    return stateOf(git) === stateOf(this.git)
  }

  /** Ask `History`, which knows when there is none. */
  readonly log = once((): CommitLog => new CommitLog(this.requireGit('History')))

  readonly versions = once((): FileVersions => new FileVersions(this, this.log()))

  /** @param commit a full commit id */
  at(commit: string): Snapshot {
    const { trees } = this
    if (!trees) throw this.#needsGit('Reading a commit')
    return memo(this.#commits, commit, () => new CommitSnapshot(this, trees, commit))
  }

  /** The index and commits go by their own `.gitignore` files, and by the rules that this clone has besides. */
  async isIgnored(file: string, snapshot: Snapshot): Promise<boolean> {
    if (!this.#ignored) return (this.#plainFolder ?? (await this.#scanFolder())).isIgnored(file)
    const source = await this.#ignored.sourceOf(file)
    if (snapshot.kind === 'worktree') return source !== undefined
    const { isIgnoredIn } = await import('./ignore-rules.js')
    return (source !== undefined && nameOf(source) !== '.gitignore') || isIgnoredIn(snapshot, file)
  }

  /** @param purpose starts the error's sentence, such as "--staged" */
  requireGit(purpose: string): Git {
    if (!this.git) throw this.#needsGit(purpose)
    return this.git
  }

  /** A path on disk as a path of the repository, or undefined if it lies outside. */
  relativePath(file: string): string | undefined {
    const relative = path.relative(this.root, withRealParent(path.resolve(file), this.root))
    const names = relative.split(path.sep)
    return names[0] === '..' || path.isAbsolute(relative) ? undefined : names.join('/')
  }

  close(): void {
    this.git?.close()
  }

  #needsGit(purpose: string): UserError {
    const cause = this.lacksGitProgram ? 'git is not on the PATH' : `${this.root} is not in a git repository`
    return new UserError(`${purpose} needs git, and ${cause}.`)
  }
}

/** The nearest folder that has a `.git`, found without asking git. */
export function checkoutAround(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder
  return path.dirname(folder) === folder ? undefined : checkoutAround(path.dirname(folder))
}

/** The root is a real path, while a caller may have come through a link, such as /tmp on macOS. */
function withRealParent(file: string, root: string): string {
  const parent = path.dirname(file)
  if (parent === file || file === root || file.startsWith(root + path.sep)) return file
  return existsSync(file) && statSync(file).isDirectory()
    ? realpathSync.native(file)
    : path.join(withRealParent(parent, root), path.basename(file))
}
