import { provenanceReader } from '../../documents/checks/reader.js'
import type { DocumentView } from '../../documents/store.js'
import { ChangedPaths } from '../../query/difference.js'
import { query } from '../../query/query.js'
import { namedPathsOf, type Reads } from '../../query/reads.js'
import type { Commit } from '../../repo/commit.js'
import { changesIn, summaryOf, type CommitSummary } from '../../repo/history.js'
import { writingOf } from '../trail.js'
import type { JudgedCheck } from './verdict.js'

export interface CommitsSince {
  readonly count: number
  readonly latest: readonly CommitSummary[]
}

const LISTED = 5

/** Whether a commit changed anything but the document that some checks looked at. */
export function touches(looksAt: readonly Reads[], document: string): (commit: Commit) => boolean {
  const all = looksAt.map((reads) => ({ ...reads, entries: namedPathsOf(reads) }))
  return (commit) => {
    const changed = new ChangedPaths(changesIn(commit).filter(({ path }) => path !== document))
    return all.some((reads) => changed.touch(reads))
  }
}

/** The commits on the main line since a document's stamp that touched what its checks read. Undefined without history. */
export async function commitsSinceStamp(
  view: DocumentView,
  path: string,
  judged: readonly JudgedCheck[],
): Promise<CommitsSince | undefined> {
  const reads = judged.flatMap(({ verdict }) => verdict.reads ?? [])
  return view.history.tips.length === 0 || judged.length === 0 ? undefined : commitsTouching(view, path, reads)
}

const commitsTouching = query(
  'commits since stamp',
  async (view: DocumentView, path: string, all: readonly Reads[]) => {
    const { stamp } = (await view.documents.model(provenanceReader, path)) ?? {}
    if (!stamp) return undefined
    for (const reads of all) view.include(reads)
    const { commit } = await writingOf(view, provenanceReader, path, (older) => {
      return older?.stamp?.date === stamp.date && older.stamp.commit?.id === stamp.commit?.id
    })
    // A day does not say which of its commits came after the stamp, but the commit that wrote the stamp does.
    const writtenAt = (commit && (await view.history.commit(commit.id))?.time) ?? Infinity
    const commits = await view.history.mainLine(
      ({ date, time }) => date > stamp.date || (date === stamp.date && time > writtenAt),
    )
    const touching = commits.filter((one) => one.parents.length > 0 && one.id !== commit?.id).filter(touches(all, path))
    return { count: touching.length, latest: touching.slice(0, LISTED).map(summaryOf) }
  },
)
