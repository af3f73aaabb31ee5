// Finds the change that made a claim fail. Only commits that touched what it read, now or at any commit tried, are tried.
import { DAY_MS } from '../dates.js'
import type { DocumentView } from '../documents/store.js'
import { memo, oncePer } from '../memo.js'
import { ChangedPaths } from '../query/difference.js'
import type { Reads } from '../query/reads.js'
import type { Change } from '../repo/changes.js'
import type { Commit } from '../repo/commit.js'
import { changesIn, type Turn } from '../repo/history.js'
import type { Claim, ClaimKind, Story, Verdict } from './kind.js'
import { STATUSES, type Status } from './status.js'

/** How long before a claim was written a branch that was merged later may have broken it. */
const LONGEST_BRANCH_MS = 180 * DAY_MS
/** Each round learns of a file that the evidence passed through on its way. */
const MOST_ROUNDS = 6

type AnyStory = Story<Claim, unknown, Verdict>

const changedPathsOf = oncePer((commit: Commit) => new ChangedPaths(changesIn(commit)))

export async function turnOf(kind: ClaimKind, story: AnyStory, readsNow: Reads): Promise<Turn | undefined> {
  const { view, verdict } = story
  const origin = verdict.since && (await view.history.commit(verdict.since.commit.id))
  if (!origin) return undefined
  const known = new Map<string, Reads>()
  // A search for text records the files that matched, so a commit to the rest of the folder that it walked does not matter.
  const learn = ({ entries, files, aspects, lists, names, texts, words, walks, searches }: Reads): void => {
    const reads = { entries, files, aspects, lists, names, searches, walks: (texts ?? words) ? undefined : walks }
    known.set(JSON.stringify(reads), reads)
    view.include(reads)
  }
  learn(readsNow)
  const statuses = new Map<string, Promise<Status>>()
  const statusAt = (commit: string): Promise<Status> =>
    memo(statuses, commit, async () => {
      const { value, reads } = await view.at(commit).recording((old) => statusIn(old, kind, story))
      learn(reads())
      return value
    })
  const hasTurned = async (commit: string): Promise<boolean> =>
    STATUSES.indexOf(await statusAt(commit)) >= STATUSES.indexOf(verdict.status)

  const floor = { id: origin.id, time: origin.time - ((await hasTurned(origin.id)) ? 0 : LONGEST_BRANCH_MS) }
  const matters = (commit: Commit): boolean => [...known.values()].some((reads) => changedPathsOf(commit).touch(reads))
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const size = known.size
    const turn = await view.history.turningPoint({ matters, hasTurned, floor })
    if (turn === 'uncommitted') return turn
    if (turn && (await hasTurned(turn.id))) {
      // A parent that cannot be judged, as in a partial clone, does not show that this commit was the one.
      return (await Promise.all(turn.parents.map(statusAt))).includes('unchecked') ? undefined : turn
    }
    if (known.size === size) break
  }
  return undefined
}

async function statusIn(view: DocumentView, kind: ClaimKind, story: AnyStory): Promise<Status> {
  if (kind.statusIn) return kind.statusIn(view, story)
  const { claim, past, verdict } = story
  const isThere = await view.revision.snapshot.entry(story.document)
  const seen = await kind.observe(claim, view, isThere ? story.document : (verdict.since?.document ?? story.document))
  return (await kind.compare(claim, seen, past)).status
}

/** The files on either side of a turn, and those that it changed. Undefined for a first commit. */
export async function sidesOf(
  view: DocumentView,
  turn: Turn,
): Promise<{ before: DocumentView; after: DocumentView; changes: readonly Change[] } | undefined> {
  const parent = turn === 'uncommitted' ? view.history.tips[0] : turn.parents[0]
  if (parent === undefined) return undefined
  if (turn !== 'uncommitted') return { before: view.at(parent), after: view.at(turn.id), changes: changesIn(turn) }
  return { before: view.at(parent), after: view, changes: (await view.history.uncommitted())?.all() ?? [] }
}
