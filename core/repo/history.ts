import { memo, once, oncePer } from '../memo.js'
import { ChangeSet, detectRenames, type Change } from './changes.js'
import type { Commit } from './commit-log.js'
import type { FileVersion } from './file-versions.js'
import type { Repository } from './repository.js'
import type { Snapshot } from './snapshot.js'

/** A commit as the Report names it. */
export interface CommitSummary {
  readonly id: string
  readonly subject: string
  /** YYYY-MM-DD */
  readonly date: string
}

export function summaryOf({ id, subject, date }: CommitSummary): CommitSummary {
  return { id, subject, date }
}

export interface TurnQuery {
  /** Whether a change can alter the answer. Commits without one are passed over. */
  readonly matters: (change: Change) => boolean
  /** Whether a commit's files already have what the snapshot has. */
  readonly hasTurned: (snapshot: Snapshot) => Promise<boolean>
  /** Whether those changes of a commit that matter prove, on a closer look, to alter nothing. It spares `hasTurned`. */
  readonly areHarmless?: (commit: Commit, changes: readonly Change[]) => Promise<boolean>
  /** Where to give up: at this commit, and at any that is older than this time. */
  readonly floor?: Pick<Commit, 'id' | 'time'>
}

/** The commits behind a snapshot. Without git or commits, every question has an empty answer. */
export class History {
  /** The commits that the snapshot builds on: one, or several during a merge. */
  readonly tips: readonly string[]
  /** Equal for histories that give the same answers about committed files. For cache keys. */
  readonly key: string
  readonly #renames = new Map<string, Promise<ReadonlyMap<string, string>>>()

  constructor(
    private readonly repository: Repository,
    private readonly snapshot: Snapshot,
  ) {
    const merging = snapshot.kind === 'commit' ? [] : (repository.git?.mergeHeads() ?? [])
    this.tips = snapshot.commit === undefined ? [] : [snapshot.commit, ...merging]
    this.key = [...this.tips, ...(repository.git?.shallowBoundary() ?? [])].map((id) => id.slice(0, 16)).join('+')
  }

  /** What the snapshot has that is not committed. Undefined for a commit, and without git. */
  readonly uncommitted = once(async (): Promise<ChangeSet | undefined> => {
    const { git } = this.repository
    return git && this.snapshot.kind !== 'commit' ? ChangeSet.between(git, git.head, this.snapshot) : undefined
  })

  /** Undefined unless HEAD descends from it. */
  async commit(id: string): Promise<Commit | undefined> {
    return this.tips.length > 0 ? this.repository.log().get(id) : undefined
  }

  /** The history that ends at one of its commits. */
  at(commit: string): History {
    return new History(this.repository, this.repository.at(commit))
  }

  /** Whether the commit that the snapshot builds on has this file. */
  async has(path: string): Promise<boolean> {
    const [tip] = this.tips
    return tip !== undefined && (await this.repository.at(tip).contentId(path)) !== undefined
  }

  /** The committed versions that a file of the snapshot builds on, which may have its very content. */
  async versionsBehind(path: string): Promise<readonly FileVersion[]> {
    const versions = await Promise.all(
      this.tips.map(async (tip) => {
        const isThere = await this.repository.at(tip).contentId(path)
        const former = isThere ? path : await (await this.uncommitted())?.formerPath(path)
        const exists = former !== undefined && (await this.repository.at(tip).contentId(former))
        return exists ? this.repository.versions().at(tip, former) : undefined
      }),
    )
    return versions.filter((version) => version !== undefined)
  }

  /**
   * The oldest version of a file since which something has been true of it without a break, through renames and merges.
   * Undefined if it is true of no committed version. If the answer `isCutOff`, the real one may be older.
   */
  async oldest(path: string, isTrueOf: (version: FileVersion) => Promise<boolean>): Promise<FileVersion | undefined> {
    let found: FileVersion | undefined
    for (let candidates = await this.versionsBehind(path); ; candidates = await found.previous()) {
      const next = await findAsync(candidates, isTrueOf)
      if (!next) return found
      found = next
    }
  }

  /** The latest commit that brought about what is true of the snapshot, such as that a check is broken. */
  async turningPoint({
    matters,
    hasTurned,
    areHarmless,
    floor,
  }: TurnQuery): Promise<Commit | 'uncommitted' | undefined> {
    const isTurned = (id: string): Promise<boolean> => hasTurned(this.repository.at(id))
    const tip = await findAsync(this.tips, isTurned)
    if (tip === undefined) return this.tips.length > 0 ? 'uncommitted' : undefined
    let fallback: Commit | undefined
    const seen = new Set<string>()
    // A branch that never had the evidence leads nowhere, so the other sides of each merge are kept to try next.
    const pending = [tip]
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      const commit = await this.#latestThatMatters(id, matters, floor)
      if (!commit || seen.has(commit.id) || commit.parents.length === 0) continue
      seen.add(commit.id)
      const isHarmless = commit.parents.length === 1 && (await areHarmless?.(commit, changesIn(commit).filter(matters)))
      const turned = isHarmless ? [true] : await Promise.all(commit.parents.map(isTurned))
      if (!turned.includes(true)) return commit
      if (turned.includes(false)) fallback ??= commit
      pending.push(...commit.parents.filter((_, index) => turned[index]).reverse())
    }
    return fallback
  }

  async #latestThatMatters(
    start: string,
    matters: TurnQuery['matters'],
    floor: TurnQuery['floor'],
  ): Promise<Commit | undefined> {
    const isFloor = ({ id, time }: Commit): boolean => floor !== undefined && (id === floor.id || time < floor.time)
    const found = await this.repository
      .log()
      .firstOnLine(start, (commit) => isFloor(commit) || changesIn(commit).some(matters))
    return found && !isFloor(found) ? found : undefined
  }

  /** The commits of the first-parent line, newest first, for as long as they pass the test. */
  async mainLine(isWanted: (commit: Commit) => boolean): Promise<Commit[]> {
    const commits: Commit[] = []
    const [tip] = this.tips
    if (tip === undefined) return commits
    await this.repository.log().firstOnLine(tip, (commit) => {
      if (!isWanted(commit)) return true
      commits.push(commit)
      return false
    })
    return commits
  }

  /** The renames that git finds in a commit, from old path to new. */
  renamesIn(commit: Commit): Promise<ReadonlyMap<string, string>> {
    const diff = ['diff-tree', commit.parents[0] ?? commit.id, commit.id]
    return memo(this.#renames, commit.id, () =>
      detectRenames(this.repository.requireGit('Finding a rename'), diff, commit.changes.values()),
    )
  }
}

const changesIn = oncePer((commit: Commit): readonly Change[] => [...commit.changes.values()])

async function findAsync<Item>(
  items: readonly Item[],
  passes: (item: Item) => Promise<boolean>,
): Promise<Item | undefined> {
  for (const item of items) if (await passes(item)) return item
  return undefined
}
