// When checks were broken, as far as history attests it.
import { provenanceReader } from '../../documents/checks/reader.js'
import type { DocumentView } from '../../documents/store.js'
import { query } from '../../query/query.js'
import type { Commit } from '../../repo/commit.js'
import type { FileVersion } from '../../repo/file-versions.js'
import { summaryOf, type CommitSummary } from '../../repo/history.js'
import { storyOf } from '../story.js'
import { judgeChecks } from './checks.js'
import { touches } from './commits-since.js'
import { commandKind } from './kind.js'
import type { CheckVerdict, JudgedCheck } from './verdict.js'
import { gistFor, predecessorOf } from './wording.js'

export interface BrokenInterval {
  readonly path: string
  readonly command: string
  readonly from: CommitSummary
  /** The commit that mended or removed it. Undefined while it is still broken. */
  readonly until?: CommitSummary
}

/** How many of the commits that touched a sound check's files are tried. A short break between two of them goes unseen. */
const SAMPLES = 8
const MOST_VERSIONS = 50

export async function brokenIntervals(view: DocumentView): Promise<BrokenInterval[]> {
  const paths = view.history.tips.length === 0 ? [] : await view.documents.pathsOf(provenanceReader)
  return (await Promise.all(paths.map((path) => intervalsIn(view, path)))).flat()
}

const intervalsIn = query('timeline', async (view: DocumentView, path: string): Promise<BrokenInterval[]> => {
  const judged = await judgeChecks(view, path)
  const open = judged.flatMap(({ check, verdict }) => {
    const from = startOfBreak(verdict)
    return from ? { path, command: check.command, from } : []
  })
  const byCode = await Promise.all(judged.map(({ index }) => mendedInCode(view, path, index)))
  return [...open, ...byCode.flat(), ...(await mendedInDocument(view, path))]
})

/** A check that was never true has been broken since its origin. */
function startOfBreak({ status, turnedBy, origin }: CheckVerdict): CommitSummary | undefined {
  return status !== 'broken' || turnedBy === 'uncommitted' ? undefined : (turnedBy ?? origin)
}

/** Checks that were broken when a commit edited or removed them. */
const mendedInDocument = query('mended in document', async (view: DocumentView, path: string) => {
  const { documents } = view
  const intervals: BrokenInterval[] = []
  let version: FileVersion | undefined = (await view.history.versionsBehind(path))[0]
  for (let count = 0; version && count < MOST_VERSIONS; count++) {
    const former: FileVersion | undefined = (await version.previous())[0]
    const [parent] = version.commit.parents
    const older = former && (await documents.modelOf(provenanceReader, path, former))
    const newer = await documents.modelOf(provenanceReader, path, version)
    if (!former || !parent || !older || !newer) break
    const places = older.checks.flatMap((check, index) => {
      const successor = predecessorOf(check, older.checks, newer.checks)
      return successor?.command !== check.command || gistFor(successor) !== gistFor(check) ? index : []
    })
    const then = view.at(parent)
    const isReadAlike = places.length > 0 && (await then.documents.model(provenanceReader, former.path))
    for (const { check, verdict } of isReadAlike ? await judgeChecks(then, former.path, { indexes: places }) : []) {
      const from = startOfBreak(verdict)
      if (from) intervals.push({ path, command: check.command, from, until: summaryOf(version.commit) })
    }
    version = former
  }
  return intervals
})

/** Breaks since a check's origin that a later commit to its files mended. Searches of whole folders cost too much to replay. */
const mendedInCode = query('mended in code', async (view: DocumentView, path: string, index: number) => {
  const [{ check, verdict }] = (await judgeChecks(view, path, { indexes: [index] })) as [JudgedCheck]
  const { reads, origin } = verdict
  if (!reads || !origin || reads.searches?.length) return []
  const since = (await view.history.commit(origin.id))?.time ?? Infinity
  const line = await view.history.mainLine(({ time, id }) => time >= since && id !== origin.id)
  const commits = line.filter(touches([reads], '')).reverse()
  if (commits.length < 2) return []
  const story = await storyOf(view, commandKind, path, index)
  const isBroken = async ({ id }: Commit): Promise<boolean> =>
    (await commandKind.statusIn?.(view.at(id), story)) === 'broken'
  const stride = Math.ceil(commits.length / SAMPLES)
  const sampled = await Promise.all(commits.filter((_, index) => index % stride === 0).map(isBroken))
  if (!sampled.includes(true)) return []

  const intervals: BrokenInterval[] = []
  let from: Commit | undefined
  for (const commit of commits) {
    const isNowBroken = await isBroken(commit)
    if (from && !isNowBroken)
      intervals.push({ path, command: check.command, from: summaryOf(from), until: summaryOf(commit) })
    from = isNowBroken ? (from ?? commit) : undefined
  }
  return intervals
})
