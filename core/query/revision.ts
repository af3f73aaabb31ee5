// One snapshot in one run. It answers each query once, and from the cache while nothing that the query read has changed.
import { dayOf } from '../dates.js'
import { unlessUnreadable } from '../errors.js'
import { memo } from '../memo.js'
import type { Content } from '../repo/content.js'
import { tipsOf } from '../repo/history.js'
import type { ListedSnapshot } from '../repo/listed-snapshot.js'
import { stateOfRemotes } from '../repo/remotes.js'
import type { Repository } from '../repo/repository.js'
import type { Snapshot } from '../repo/snapshot.js'
import { IN_MEMORY, type Cache } from './cache.js'
import { Difference, combined } from './difference.js'
import { advanced, stepsSince, type Journal, type Step } from './journal.js'
import type { Reads } from './reads.js'
import { EVERYTHING } from './recorder.js'
import type { Shelf } from './shelf.js'
import { Turns } from './turns.js'

export interface Answer<Value> {
  readonly value: Value
  readonly reads: Reads
  /** What it takes to reuse it, if its query may be. */
  readonly making?: unknown
}

/** An answer whose reads have changed. */
export interface Outdated<Value> {
  readonly answer: Answer<Value>
  /** Whether some of them have not. */
  stands(reads: Reads): Promise<boolean>
}

/** With the step of the journal that it is from. */
type Kept<Value> = Answer<Value> & { readonly step: string }

type Compute<Value> = (outdated?: Outdated<Value>) => Promise<Answer<Value>>

/** What all snapshots of one run share. */
export interface Environment<Settings> {
  readonly repository: Repository
  readonly cache: Cache
  /** What queries may depend on besides their reads. */
  readonly settings: Settings
  /** For the answers to queries, and for what is derived from content alone. They change with the settings. */
  readonly stamps: { readonly answers: string; readonly derived: string }
  readonly now: Date
  /** What git has answered since the disk was last looked at. An edit to a buffer then starts no process. */
  readonly fromGit: Map<string, Promise<unknown>>
  /** The caller's. A run that has one lets the event loop turn, so that it can be aborted. */
  readonly signal?: AbortSignal
  /** Aborted when the repository is closed. */
  readonly closing: AbortSignal
}

/** How the name of a shelf with answers starts. Most queries have their own, so a run loads and writes only what it asks. */
export const ANSWERS = 'answers-'
export const JOURNAL = 'journal'

/** An answer that has outlived this many changes is marked as current, so that they are not gone through again. */
const MOST_CHANGES_OUTLIVED = 20
/** Typing changes one file again and again. */
const MOST_STEPS_OUTLIVED = 8

export class Revision<Settings = unknown> {
  readonly #answers = new Map<string, Promise<Answer<unknown>>>()
  readonly #facts = new Map<string, Promise<string>>()
  readonly #differences = new Map<string, Difference | undefined>()
  readonly #shelves = new Map<string, Shelf>()
  readonly #commits = new Map<string, Revision<Settings>>()
  readonly turns: Turns

  private constructor(
    readonly environment: Environment<Settings>,
    readonly snapshot: Snapshot,
    /**
     * Where it stands: at the journal's latest step, or a `detour` of changes away from that. Undefined for an old commit,
     * whose files cannot change.
     */
    private readonly position?: { readonly journal: Journal; readonly detour?: Step; readonly isFirstRun?: boolean },
    private readonly latest?: Revision<Settings>,
  ) {
    this.turns = latest?.turns ?? new Turns(environment.signal)
  }

  /** Notes in the journal how the snapshot differs from the one before. Calls must not overlap. */
  static async of<Settings>(environment: Environment<Settings>, snapshot: ListedSnapshot): Promise<Revision<Settings>> {
    const { cache, stamps, repository } = environment
    const shelf = cache.shelf(JOURNAL, stamps.answers)
    const last = shelf.get<Journal>('')?.value
    const state = { listing: await snapshot.listing(), tips: tipsOf(repository, snapshot) }
    const journal = await advanced(last, state, repository)
    if (journal !== last) shelf.set('', journal)
    return new Revision(environment, snapshot, { journal, isFirstRun: !last })
  }

  /** The revision that the run is about, as seen from an old commit. */
  get present(): Revision<Settings> {
    return this.latest ?? this
  }

  /** Whether the latest step of the journal has commits. */
  get followsNewCommits(): boolean {
    const step = this.position?.journal.steps.at(-1)
    return step !== undefined && step.commits?.length !== 0
  }

  at(commit: string): Revision<Settings> {
    const { environment, present } = this
    const snapshot = environment.repository.at(commit)
    return memo(present.#commits, commit, () => new Revision(environment, snapshot, undefined, present))
  }

  /** The older side of a comparison. `detour` is the diff back to it: answers that this does not touch are used as they are. */
  beside(snapshot: Snapshot, detour: Step): Revision<Settings> {
    return new Revision(this.environment, snapshot, this.position && { journal: this.position.journal, detour })
  }

  /** Whether an answer from the latest step of the journal may be another here. */
  async differsIn(reads: Reads): Promise<boolean> {
    return !(await this.#stands(reads, this.position?.journal.id ?? ''))
  }

  answer<Value>(key: string, isSaved: boolean, compute: Compute<Value>): Promise<Answer<Value>> {
    return memo(this.#answers, key, () => this.#answer(key, isSaved, compute)) as Promise<Answer<Value>>
  }

  /** The answer that a saved query last gave, unless something that it read has changed. */
  async standingAnswer(key: string): Promise<Answer<unknown> | undefined> {
    const kept = this.#shelfFor(key, true).get<Kept<unknown>>(key)?.value
    return kept && (await this.#stands(kept.reads, kept.step)) ? kept : undefined
  }

  async #answer<Value>(key: string, isSaved: boolean, compute: Compute<Value>): Promise<Answer<Value>> {
    const { position } = this
    const shelf = this.#shelfFor(key, isSaved)
    const slot = position ? key : `${this.snapshot.commit} ${key}`
    const kept = shelf.get<Kept<Value>>(slot)?.value
    const step = position?.journal.id ?? ''
    const mayKeep = !position?.detour
    if (kept && (await this.#stands(kept.reads, kept.step))) {
      const { steps = 0, size = 0 } = this.#since(kept.step) ?? {}
      const isOld = steps > MOST_STEPS_OUTLIVED || size > MOST_CHANGES_OUTLIVED
      if (mayKeep && isOld) shelf.set(slot, { ...kept, step })
      return kept
    }
    await this.turns.giveWay()
    // What a query makes of history depends on all that was read for it, so new commits leave nothing to reuse.
    const isEdited = kept && this.#since(kept.step)?.hasSameCommits
    const answer = await compute(
      isEdited ? { answer: kept, stands: (reads) => this.#stands(reads, kept.step) } : undefined,
    )
    // What was cancelled halfway may have taken that for a fault of the repository.
    this.throwIfCancelled()
    if (mayKeep) shelf.set(slot, { ...answer, step })
    return answer
  }

  /** On a first run no earlier answer can spare the commit log, so git may as well write it while the rest is judged. */
  expectWholeHistory(): void {
    const { repository } = this.environment
    if (!this.position?.isFirstRun || repository.git?.head === undefined) return
    this.turns.isWanted = true
    repository.log().readAhead()
    repository.git.objects.prepare()
  }

  throwIfCancelled(): void {
    this.environment.signal?.throwIfAborted()
    this.environment.closing.throwIfAborted()
  }

  #shelfFor(key: string, isSaved: boolean): Shelf {
    const query = this.position && isSaved ? key.slice(0, key.indexOf(' [')) : ''
    return memo(this.#shelves, query, () => {
      const { cache, stamps } = this.environment
      return cache.shelf(query ? ANSWERS + query.replace(/:.*/, '').replace(/\W/g, '-') : IN_MEMORY, stamps.answers)
    })
  }

  async #stands(reads: Reads, step: string): Promise<boolean> {
    if (this.position && ((await this.#since(step)?.touches(reads)) ?? true)) return false
    if (!reads.facts) return true
    const facts = Object.entries(reads.facts)
    const answers = await Promise.all(facts.map(([question]) => this.fact(question)))
    return facts.every(([, answer], index) => answer === answers[index])
  }

  #since(step: string): Difference | undefined {
    return memo(this.#differences, step, () => {
      const missed = this.position && stepsSince(this.position.journal, step)
      if (!missed) return undefined
      const steps = this.position.detour ? [...missed, this.position.detour] : missed
      const commits = steps.every((one) => one.commits) ? steps.flatMap((one) => one.commits ?? []) : undefined
      return new Difference(
        combined(steps.map(({ files }) => files)),
        commits,
        this.snapshot,
        this.#loadIfKept,
        missed.length,
      )
    })
  }

  /** A content by its id, which git may not have if the snapshot does. */
  readonly load = async (path: string, id: string): Promise<Content> => {
    const { contents } = this.environment.repository
    return (await this.#isListed(path, id)) ? this.present.snapshot.read(path) : contents.fromGit(path, id)
  }

  /** The journal also has the ids of files that were never added to git. */
  readonly #loadIfKept = async (path: string, id: string): Promise<Content | undefined> => {
    const { contents } = this.environment.repository
    const loading = (await this.#isListed(path, id)) ? this.present.snapshot.read(path) : contents.ifKnown(path, id)
    return loading.catch(unlessUnreadable(undefined))
  }

  async #isListed(path: string, id: string): Promise<boolean> {
    const { snapshot } = this.present
    return snapshot.kind !== 'commit' && (await snapshot.contentId(path)) === id
  }

  /** The answer to a question that no file settles: `day`, `head`, `git`, `remotes`, `everything`, `ignored PATH` or `readable PATH`. */
  fact(question: string): Promise<string> {
    const { present } = this
    return memo(present.#facts, question, async () => String(await present.#ask(question)))
  }

  async #ask(question: string): Promise<unknown> {
    const { snapshot, position } = this
    const { now, repository, fromGit } = this.environment
    const { git } = repository
    const path = question.slice(question.indexOf(' ') + 1)
    if (question === 'remotes') return git && stateOfRemotes(git)
    if (question === 'day') return dayOf(now)
    if (question === 'head') return snapshot.head()
    if (question === 'git') return [snapshot.commit, git && (await memo(fromGit, question, () => git.state()))]
    // Whether a moved file counts as renamed can depend on whether the move is staged.
    if (question === EVERYTHING) return [snapshot.kind, position?.journal.id, git?.indexState()]
    if (question.startsWith('ignored ')) return snapshot.isIgnored(path)
    return snapshot.read(path).then(() => true, unlessUnreadable(false))
  }
}
