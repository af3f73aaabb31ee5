import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import { mkdtempSync, readFileSync, readdirSync, realpathSync, rmSync, statSync } from 'node:fs'
import { tmpdir } from 'node:os'
import path from 'node:path'
import { digestOf } from '../digest.js'
import { UserError, unlessRefused } from '../errors.js'
import { once } from '../memo.js'
import { causeOf, finishGit, gitEnvironment, startGit, type GitResult, type RunOptions } from './git-process.js'
import { ObjectStore } from './objects.js'

/** It came with 2.31, as did `--diff-merges=first-parent`. An older git prints it back, so no process has to ask for the version. */
const NEWEST_FLAG = '--path-format=absolute'

export interface GitLocation {
  readonly root: string
  /** This working tree's own git directory. */
  readonly gitDir: string
  /** The git directory that linked working trees share. */
  readonly commonDir: string
  /** Undefined before the first commit. */
  readonly head: string | undefined
}

/** One repository's git. Everything that starts git goes through here. */
export class Git implements GitLocation {
  readonly root: string
  readonly gitDir: string
  readonly commonDir: string
  readonly head: string | undefined
  readonly objects = new ObjectStore(this)
  readonly #env: NodeJS.ProcessEnv
  #temporaryObjects: string | undefined
  #ahead = new Map<string, Promise<string>>()
  readonly #running = new Set<ChildProcessWithoutNullStreams>()

  private constructor(location: GitLocation, env: NodeJS.ProcessEnv) {
    this.root = location.root
    this.gitDir = location.gitDir
    this.commonDir = location.commonDir
    this.head = location.head
    this.#env = env
  }

  /** The repository around `cwd`, or undefined if there is none. Rejects with ENOENT if git is not installed. */
  static async discover(cwd: string): Promise<Git | undefined> {
    const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE } = process.env
    // Hooks in linked working trees get GIT_DIR alone, which would make any folder pass for the root.
    const placed =
      GIT_DIR && GIT_WORK_TREE ? { GIT_DIR: path.resolve(GIT_DIR), GIT_WORK_TREE: path.resolve(GIT_WORK_TREE) } : {}
    const query = [
      'rev-parse',
      NEWEST_FLAG,
      '--show-toplevel',
      '--absolute-git-dir',
      '--git-common-dir',
      '-q',
      '--verify',
      'HEAD',
    ]
    const result = await finishGit(startGit(query, cwd, gitEnvironment(placed)))
    const [top, gitDir, commonDir, head] = result.stdout.toString().split('\n')
    if (top === NEWEST_FLAG) throw new UserError('The git on the PATH is too old. Install git 2.31 or later.')
    if (!top || !gitDir || !commonDir) {
      if (/not a git repository \(or any/.test(result.stderr)) return undefined
      const hint = /git config --global --add safe\.directory .*/.exec(result.stderr)?.[0]
      throw new UserError(
        `git cannot open this repository: ${causeOf(result.stderr)}${hint ? `. If you trust it, run: ${hint}` : ''}`,
      )
    }
    // A branch without commits can still be named. One whose ref is damaged cannot.
    if (!head && (await finishGit(startGit(['symbolic-ref', 'HEAD'], cwd, gitEnvironment(placed)))).exitCode !== 0) {
      throw new UserError('git cannot open this repository: HEAD names no commit. "git fsck" shows what is damaged.')
    }
    const root = path.resolve(top)
    // `commit -a` and `commit <path>` stage into an index of their own.
    const index = GIT_INDEX_FILE && path.resolve(root, GIT_INDEX_FILE)
    const ownIndex = index && isSameFolder(path.dirname(index), gitDir) ? { GIT_INDEX_FILE: index } : {}
    return new Git(
      { root, gitDir: path.resolve(gitDir), commonDir: path.resolve(cwd, commonDir), head: head || undefined },
      gitEnvironment({ ...placed, ...ownIndex }),
    )
  }

  /** The same repository at the same commit, with processes of its own. */
  reopened(): Git {
    const git = new Git(this, { ...this.#env })
    git.#ahead = this.#ahead
    return git
  }

  /** The commits at which a shallow clone cuts history off. */
  readonly shallowBoundary = once((): ReadonlySet<string> => new Set(linesIn(path.join(this.commonDir, 'shallow'))))

  /** The commits that are being merged into HEAD. */
  readonly mergeHeads = once((): readonly string[] => {
    const written = linesIn(path.join(this.gitDir, 'MERGE_HEAD'))
    if (written.length > 0 || !this.#env.GIT_INDEX_FILE) return written
    // Git runs the pre-merge-commit hook before it writes that file, and names the commits in the environment.
    return Object.keys(process.env).flatMap((name) => /^GITHEAD_([0-9a-f]{40,64})$/.exec(name)?.[1] ?? [])
  })

  get isShallow(): boolean {
    return this.shallowBoundary().size > 0
  }

  /** Starts git for a caller that streams. `close` ends it if it is still running. */
  start(args: readonly string[], { folder = '', env }: RunOptions = {}): ChildProcessWithoutNullStreams {
    const child = startGit(args, path.join(this.root, folder), { ...this.#env, ...env })
    this.#running.add(child)
    child.on('close', () => this.#running.delete(child))
    return child
  }

  /** Runs git by argument list, and gives its result whatever the exit code. */
  run(args: readonly string[], options: RunOptions = {}): Promise<GitResult> {
    return finishGit(this.start(args, options), options)
  }

  /** The output of a command that has to succeed. */
  async output(args: readonly string[], options?: RunOptions): Promise<string> {
    const ahead = this.#ahead.get(args.join('\0'))
    if (ahead && this.#ahead.delete(args.join('\0'))) return ahead
    const result = await this.run(args, options)
    if (result.exitCode !== 0) throw new UserError(`git ${args[0]} failed: ${causeOf(result.stderr)}`)
    return result.stdout.toString()
  }

  /** The same, and the next to ask for it is given this answer. */
  outputAhead(args: readonly string[]): Promise<string> {
    const output = this.output(args)
    this.#ahead.set(args.join('\0'), output)
    return output
  }

  /** The full id of the commit that a revision names, or undefined. */
  async resolveCommit(revision: string): Promise<string | undefined> {
    const result = await this.run(['rev-parse', '-q', '--verify', '--end-of-options', `${revision}^{commit}`])
    return result.exitCode === 0 ? result.stdout.toString().trim() : undefined
  }

  /** A setting's value, or '' if it has none. */
  async setting(name: string, type?: 'bool' | 'path'): Promise<string> {
    return (await this.run(['config', ...(type ? [`--type=${type}`] : []), '--get', name])).stdout.toString().trim()
  }

  /** A path, and the scope of the config that sets it, such as `local`. Both are '' if none does. */
  async pathSetting(name: string): Promise<{ scope: string; value: string }> {
    const { stdout } = await this.run(['config', '-z', '--show-scope', '--type=path', '--get', name])
    const [scope = '', value = ''] = stdout.toString().split('\0')
    return { scope, value }
  }

  /** Changes whenever git may answer a question about commits in another way. */
  async state(): Promise<string> {
    const { stdout } = await this.run(['for-each-ref', '--format=%(HEAD)%(objectname) %(refname)'])
    // A fetch or a clean-up changes which commits there are, even where it moves no ref.
    const marks = [path.join(this.gitDir, 'FETCH_HEAD'), path.join(this.commonDir, 'objects', 'pack')]
    const times = marks.map((file) => unlessRefused(() => statSync(file).mtimeMs))
    return digestOf(JSON.stringify([this.head, this.mergeHeads(), times, stdout.toString()]))
  }

  get indexFile(): string {
    return this.#env.GIT_INDEX_FILE ?? path.join(this.gitDir, 'index')
  }

  /** A folder for objects that are not to stay. Git reads from it until `close` removes it. */
  temporaryObjects(): string {
    this.#temporaryObjects ??= mkdtempSync(path.join(tmpdir(), 'stilltrue-objects-'))
    this.#env.GIT_ALTERNATE_OBJECT_DIRECTORIES = JSON.stringify(this.#temporaryObjects)
    return this.#temporaryObjects
  }

  /** Changes whenever the index is written. */
  indexState(): string {
    const stat = unlessRefused(() => statSync(this.indexFile))
    return `${stat?.ino} ${stat?.ctimeMs}`
  }

  /** The packs that a partial clone has fetched. What it lacks can only arrive in another. None for a whole clone. */
  readonly promisedPacks = once((): string[] => {
    // A store may borrow from others, and they from more. The loop visits what it adds, and each only once.
    const stores = new Set([path.join(this.commonDir, 'objects')])
    for (const store of stores)
      for (const lender of linesIn(path.join(store, 'info', 'alternates'))) stores.add(path.resolve(store, lender))
    return [...stores]
      .flatMap((store) => unlessRefused(() => readdirSync(path.join(store, 'pack'))) ?? [])
      .filter((name) => name.endsWith('.promisor'))
  })

  close(): void {
    this.objects.close()
    for (const child of this.#running) {
      child.stdout.destroy()
      child.kill()
    }
    if (this.#temporaryObjects) rmSync(this.#temporaryObjects, { recursive: true, force: true })
  }
}

/** Git names the index by the way that the shell came, which may lead through a link. */
function isSameFolder(a: string, b: string): boolean {
  return unlessRefused(() => realpathSync.native(a) === realpathSync.native(b)) ?? false
}

function linesIn(file: string): string[] {
  return (unlessRefused(() => readFileSync(file, 'utf8')) ?? '').split('\n').filter(Boolean)
}
