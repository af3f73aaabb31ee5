import path from 'node:path'
import type { ParserName } from '../markdown/parser.js'
import { Cache, stampOf } from '../query/cache.js'
import { ANSWERS, JOURNAL, Revision, type Environment } from '../query/revision.js'
import { Content } from '../repo/content.js'
import type { Git } from '../repo/git.js'
import type { ListedSnapshot } from '../repo/listed-snapshot.js'
import { Repository } from '../repo/repository.js'
import { comparisonOf, stagedSides, sidesSince } from './compare/sides.js'
import { loadConfig } from './config/load.js'
import type { PresetRow } from './config/rule-settings.js'
import type { PresetName } from './config/types.js'
import { Project, currentTime, type Settings } from './project.js'

export interface WorkspaceOptions {
  /** A folder in the repository. The current one if left out. */
  readonly cwd?: string
  /** Takes the place of the config's preset. */
  readonly preset?: PresetName
  readonly parser?: ParserName
  /** False to neither read nor write the cache on disk. */
  readonly cache?: boolean
  readonly now?: Date
  /** The repository as the caller has just found it, which spares the first run a process. */
  readonly found?: Git
}

export interface RunOptions extends Pick<Settings, 'onProgress'> {
  /** Judge the index, and report what it introduces over HEAD. */
  readonly staged?: boolean
  /** Report what the working tree introduces over its merge base with this ref. */
  readonly since?: string
  /** Files that are to have this content in this run alone, by their path from the root. */
  readonly contents?: ReadonlyMap<string, Content>
  /** Once it is aborted, the run rejects with its reason. What it had finished is kept. */
  readonly signal?: AbortSignal
}

/** How long a repository that was replaced stays open for what is still reading from it. */
const HANDOVER_MS = 30_000
/** How many earlier texts of buffers stay in the cache, at the least. */
const DRAFTS_KEPT = 10

/** A repository that is being worked on. Each run computes only what the changes since the last one reach. */
export class Workspace {
  readonly #buffers = new Map<string, Content>()
  /** Each with what cancels the runs that read from it. */
  readonly #open = new Map<Repository, AbortController>()
  #repository: Repository | undefined
  #worktree: ListedSnapshot | undefined
  #fromGit = new Map<string, Promise<unknown>>()
  /** The ids of texts that buffers had, oldest first. */
  readonly #drafts: string[] = []
  #isStale = true
  #hasNewCommits = false
  #found: Git | undefined
  #cache: Cache | undefined
  #lastStart: Promise<unknown> = Promise.resolve()

  /** @param loadRules gives every rule there is. Without it, the config's rule ids are taken on trust. */
  constructor(
    private readonly options: WorkspaceOptions = {},
    private readonly loadRules?: () => Promise<readonly PresetRow[]>,
  ) {
    this.#found = options.found
  }

  /** Holds an editor's text in place of a file, which need not be on disk. Without text, the disk counts again. */
  edit(file: string, text?: string | Uint8Array): void {
    const last = this.#buffers.get(file)
    // Most were on the screen for one keystroke, and what was derived from them would crowd the cache.
    if (last && this.#drafts.push(last.id) >= 2 * DRAFTS_KEPT) this.#cache?.forget(this.#drafts.splice(0, DRAFTS_KEPT))
    if (text === undefined) this.#buffers.delete(file)
    else this.#buffers.set(file, Content.of(Buffer.from(text)))
  }

  /** Says that files or commits may have changed, so that the next run looks again. */
  refresh(): void {
    this.#isStale = true
  }

  /** The repository and its working tree. No config is read, so this works while that is broken. */
  files(): Promise<{ repository: Repository; snapshot: ListedSnapshot }> {
    return this.#inTurn(async () => {
      const repository = await this.#currentRepository()
      return { repository, snapshot: await this.#currentFiles(repository) }
    })
  }

  /** The Project stays usable afterwards, until the workspace is closed or HEAD has moved for a while. */
  async run<Result>(use: (project: Project) => Promise<Result>, options: RunOptions = {}): Promise<Result> {
    const project = await this.#inTurn(() => this.#project(options))
    try {
      return await use(project)
    } finally {
      this.#cache?.trim()
    }
  }

  /** Writes the cache, if it is on disk and has anything new. */
  save(): void {
    const git = this.#repository?.git
    // Nothing would tell when a damaged repository has been mended.
    const isDamaged = git?.objects.hasLacked && git.promisedPacks().length === 0
    const isAnswers = (shelf: string): boolean => shelf.startsWith(ANSWERS)
    const hasAnswers = !isDamaged && (this.#cache?.unsaved().some(isAnswers) ?? false)
    // A step of the journal matters to the answers that are from it, and spares the next run the commits that it read.
    const needsJournal = hasAnswers || (this.#hasNewCommits && !isDamaged)
    this.#cache?.save((shelf) => (shelf === JOURNAL ? needsJournal : hasAnswers || !isAnswers(shelf)))
  }

  /** Saves the cache and ends git's processes. A later run starts them again, and has lost nothing. */
  close(): void {
    this.save()
    for (const repository of this.#open.keys()) this.#closeRepository(repository)
    this.#repository = this.#worktree = undefined
    this.#isStale = true
  }

  /** Runs start one at a time, since each adds to the journal. */
  #inTurn<Result>(start: () => Promise<Result>): Promise<Result> {
    const started = this.#lastStart.then(start)
    this.#lastStart = started.catch(() => undefined)
    return started
  }

  async #project({ staged, since, contents, signal, onProgress }: RunOptions): Promise<Project> {
    // The readers and rules are loaded while git answers.
    const [repository, { READERS }] = await Promise.all([this.#currentRepository(), import('./readers.js')])
    const { git } = repository
    const sides = staged
      ? stagedSides(repository)
      : sidesSince(repository, this.#currentFiles(repository, contents), since)
    // A comparison reads the older side of what changed.
    if (staged || since !== undefined) git?.objects.prepare()
    const [listed, rules] = await Promise.all([sides, this.loadRules?.()])
    const loaded = await loadConfig(
      listed.snapshot,
      rules?.map(({ rule }) => rule),
    )
    const config = { ...loaded, preset: this.options.preset ?? loaded.preset }
    const { parser = 'satteri', now = currentTime(), cache } = this.options
    const clone = [git?.gitDir, [...(git?.shallowBoundary() ?? [])], git?.promisedPacks()]
    const closing = this.#open.get(repository)?.signal ?? AbortSignal.abort()
    const environment: Environment<Settings> = {
      repository,
      // Linked working trees share the folder.
      cache: (this.#cache ??= new Cache(
        git && cache !== false ? path.join(git.commonDir, 'stilltrue', 'cache') : undefined,
      )),
      settings: { config, parser, readers: READERS, rules: rules ?? [], onProgress },
      stamps: {
        answers: stampOf(parser, { ...config, site: '' }, clone),
        derived: stampOf(parser, config.documents, config.spellings),
      },
      now,
      fromGit: this.#fromGit,
      signal,
      closing,
    }
    const revision = await Revision.of(environment, listed.snapshot)
    this.#hasNewCommits ||= revision.followsNewCommits
    return new Project(revision, undefined, { comparison: await comparisonOf(revision, listed.changes) })
  }

  /** What was read of history is kept for as long as HEAD stays put. */
  async #currentRepository(): Promise<Repository> {
    const last = this.#repository
    if (last && !this.#isStale) return last
    this.#isStale = false
    this.#worktree = undefined
    this.#fromGit = new Map()
    const found = this.#found
    this.#found = undefined
    const opening = found ? Promise.resolve(Repository.of(found)) : Repository.open(this.options.cwd ?? process.cwd())
    const opened = await opening.catch((error: unknown) => {
      this.#isStale = true
      throw error
    })
    if (last?.hasSameHistory(opened)) return last
    if (last) setTimeout(() => this.#closeRepository(last), HANDOVER_MS).unref()
    this.#open.set(opened, new AbortController())
    return (this.#repository = opened)
  }

  async #currentFiles(repository: Repository, contents?: RunOptions['contents']): Promise<ListedSnapshot> {
    const onDisk = (this.#worktree ??= await repository.worktree())
    const held = new Map<string, Content>()
    for (const [file, content] of [...this.#buffers, ...(contents ?? [])]) {
      const entry = await onDisk.entry(file)
      const isPartOfIt = entry
        ? entry.type === 'file'
        : !file.split('/').includes('.git') && !(await onDisk.isIgnored(file))
      if (isPartOfIt) held.set(file, content)
    }
    return onDisk.withContents(held)
  }

  #closeRepository(repository: Repository): void {
    this.#open.get(repository)?.abort(new Error('The repository was read after it had been closed.'))
    this.#open.delete(repository)
    repository.close()
  }
}
