import { memo, oncePer } from '../memo.js'
import { ChangeSet, detectRenames, type Change } from './changes.js'
import type { Commit } from './commit.js'
import type { FileVersion } from './file-versions.js'
import { ListedSnapshot } from './listed-snapshot.js'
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

/** What brought something about. */
export type Turn = Commit | 'uncommitted'

export interface TurnQuery {
  /** Whether a commit can alter the answer. The others are passed over. */
  readonly matters: (commit: Commit) => boolean
  /** Whether a commit's files already have what the snapshot has. */
  readonly hasTurned: (commit: string) => Promise<boolean>
  /** Where to give up: at this commit, and at any that is older than this time. */
  readonly floor?: Pick<Commit, 'id' | 'time'>
}

/** What a view needs to know of the questions that are asked. */
export interface HistoryListener {
  onFile(path: string): void
  onUncommitted(): void
}

/** The commits that a snapshot builds on: one, or several during a merge. */
export function tipsOf({ git }: Repository, { kind, commit }: Snapshot): readonly string[] {
  return commit === undefined ? [] : [commit, ...(kind === 'commit' ? [] : (git?.mergeHeads() ?? []))]
}

const uncommittedIn = new WeakMap<Snapshot, Promise<ChangeSet>>()
const editsIn = oncePer<Repository, Map<string, Promise<Commit[]>>>(() => new Map())
const renamesOf = new WeakMap<Commit, Promise<ReadonlyMap<string, string>>>()

/** The commits behind a snapshot. Without git or commits, every question has an empty answer. */
export class History {
  readonly tips: readonly string[]

  constructor(
    private readonly repository: Repository,
    private readonly snapshot: Snapshot,
    private readonly listener?: HistoryListener,
  ) {
    this.tips = tipsOf(repository, snapshot)
  }

  /** What the snapshot has that is not committed. Undefined for a commit, and without git. */
  async uncommitted(): Promise<ChangeSet | undefined> {
    const [{ git }, { snapshot }] = [this.repository, this]
    if (!git || !(snapshot instanceof ListedSnapshot)) return undefined
    this.listener?.onUncommitted()
    return memo(uncommittedIn, snapshot, () => ChangeSet.between(git, git.head, snapshot))
  }

  /** Undefined unless HEAD descends from it. */
  async commit(id: string): Promise<Commit | undefined> {
    return this.tips.length > 0 ? this.repository.log().get(id) : undefined
  }

  /** Whether one of its commits has this path. */
  async hasAt(commit: string, path: string): Promise<boolean> {
    return (await this.repository.at(commit).entry(path)) !== undefined
  }

  /** The history that ends at one of its commits. */
  at(commit: string): History {
    return new History(this.repository, this.repository.at(commit))
  }

  /** The committed versions that a file of the snapshot builds on, which may have its very content. */
  async versionsBehind(path: string): Promise<readonly FileVersion[]> {
    this.listener?.onFile(path)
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

  /** The latest commit that brought about what is true of the snapshot, such as that a check is broken. */
  async turningPoint({ matters, hasTurned, floor }: TurnQuery): Promise<Turn | undefined> {
    const tip = await findAsync(this.tips, hasTurned)
    if (tip === undefined) return this.tips.length > 0 ? 'uncommitted' : undefined
    let fallback: Commit | undefined
    const seen = new Set<string>()
    // A branch that never had the evidence leads nowhere, so the other sides of each merge are kept to try next.
    const pending = [tip]
    for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
      const commit = await this.#latestThatMatters(id, matters, floor)
      if (!commit || seen.has(commit.id) || commit.parents.length === 0) continue
      seen.add(commit.id)
      const turned = await Promise.all(commit.parents.map(hasTurned))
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
    const found = await this.repository.log().firstOnLine(start, (commit) => isFloor(commit) || matters(commit))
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

  /** Those of them that changed a file. */
  async mainLineOf(path: string): Promise<readonly Commit[]> {
    const filter = async (): Promise<Commit[]> =>
      (await this.mainLine(() => true)).filter(({ paths }) => paths.includes(path))
    return memo(editsIn(this.repository), `${this.tips[0]} ${path}`, filter)
  }

  /** The renames that git finds in a commit, from old path to new. */
  renamesIn(commit: Commit): Promise<ReadonlyMap<string, string>> {
    const diff = ['diff-tree', commit.parents[0] ?? commit.id, commit.id]
    return memo(renamesOf, commit, () =>
      detectRenames(this.repository.requireGit('Finding a rename'), diff, commit.changes.values()),
    )
  }
}

export const changesIn = oncePer((commit: Commit): readonly Change[] => [...commit.changes.values()])

async function findAsync<Item>(
  items: readonly Item[],
  passes: (item: Item) => Promise<boolean>,
): Promise<Item | undefined> {
  for (const item of items) if (await passes(item)) return item
  return undefined
}
