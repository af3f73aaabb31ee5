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
import type { Snapshot } from './snapshot.js'
import { TreeStore } from './trees.js'

/** A git repository or a plain folder, as it stood when it was opened. It hands out snapshots, and must be closed. */
export class Repository {
  readonly contents: ContentStore
  readonly #ignored: IgnoredPaths | undefined
  readonly #trees: TreeStore | undefined
  readonly #commits = new Map<string, Snapshot>()

  private constructor(
    readonly root: string,
    readonly git: Git | undefined,
    /** True for a repository that is read as a plain folder because git is not installed. */
    readonly lacksGitProgram = false,
  ) {
    this.contents = new ContentStore(root, git)
    this.#ignored = git && new IgnoredPaths(git)
    this.#trees = git && new TreeStore(git.objects)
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

  readonly worktree = once(async (): Promise<Snapshot> => {
    if (this.git) return new ListedSnapshot('worktree', this, await listWorktree(this.git))
    return new ListedSnapshot('folder', this, (await this.#plainFolder()).files)
  })

  readonly index = once(
    async (): Promise<Snapshot> => new ListedSnapshot('index', this, await listIndex(this.requireGit('The index'))),
  )

  /** Ask `History`, which knows when there is none. */
  readonly log = once((): CommitLog => new CommitLog(this.requireGit('History')))

  readonly versions = once((): FileVersions => new FileVersions(this, this.log()))

  /** @param commit a full commit id */
  at(commit: string): Snapshot {
    const trees = this.#trees
    if (!trees) throw this.#needsGit('Reading a commit')
    return memo(this.#commits, commit, () => new CommitSnapshot(this, trees, commit))
  }

  async isIgnored(file: string): Promise<boolean> {
    return this.#ignored ? this.#ignored.has(file) : (await this.#plainFolder()).isIgnored(file)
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

  readonly #plainFolder = once(
    async (): Promise<PlainFolder> => new (await import('./plain-folder.js')).PlainFolder(this.root),
  )

  #needsGit(purpose: string): UserError {
    const cause = this.lacksGitProgram ? 'git is not on the PATH' : `${this.root} is not in a git repository`
    return new UserError(`${purpose} needs git, and ${cause}.`)
  }
}

function checkoutAround(folder: string): string | undefined {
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
