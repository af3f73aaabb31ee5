// Judges claims in two passes. The first looks at today's files, and settles most. The second asks history about the rest.
import pLimit, { type LimitFunction } from 'p-limit'
import type { DocumentView } from '../documents/store.js'
import { oncePer } from '../memo.js'
import { query } from '../query/query.js'
import type { Reads } from '../query/reads.js'
import type { Repository } from '../repo/repository.js'
import { claimsOf, isBuiltIn, readerOf } from './extraction.js'
import type { ClaimKind, JudgedClaim } from './kind.js'
import { settleAll } from './settle.js'
import { judge } from './story.js'

/** What the first pass makes of a document's claims of one kind. */
export interface Tally {
  readonly holds: number
  /** The indexes of those that it left open. */
  readonly open: readonly number[]
}

/** One document's claims of one kind. */
export interface DocumentVerdicts {
  readonly holds: number
  readonly failing: readonly JudgedClaim[]
}

/** Enough for their reads of old commits to travel together, and few enough that the content stays in memory. */
const CLAIMS_AT_ONCE = 48
const DOCUMENTS_AT_ONCE = 32
/** Of those, how many are in their first pass, whatever the kind. */
const SETTLING_AT_ONCE = 2

/** Each repository has its own, since what still waits for one that was closed never ends. */
const queuesOf = oncePer<Repository, Record<'firstPass' | 'secondPass', LimitFunction>>(() => ({
  firstPass: pLimit(SETTLING_AT_ONCE),
  secondPass: pLimit(CLAIMS_AT_ONCE),
}))

/** All claims of a kind in one document, or those at some indexes, in the document's order. */
export async function judgedClaims(
  view: DocumentView,
  kind: ClaimKind,
  path: string,
  indexes?: readonly number[],
): Promise<JudgedClaim[]> {
  const inFull = async (index: number): Promise<JudgedClaim> =>
    withBlame(view, kind, path, await verdictAt(view, kind, path, index))
  if (indexes) return Promise.all(indexes.map(inFull))
  const settled = await queriesOf(view, kind).firstPass(view, path)
  return Promise.all(settled.map(async (judged, index) => (judged ? { ...judged, index } : inFull(index))))
}

/** One claim. If its failure is slight, that does not say what broke it. */
export function verdictAt(view: DocumentView, kind: ClaimKind, path: string, index: number): Promise<JudgedClaim> {
  return queriesOf(view, kind).secondPass(view, path, index, false)
}

export async function withBlame(
  view: DocumentView,
  kind: ClaimKind,
  path: string,
  judged: JudgedClaim,
): Promise<JudgedClaim> {
  return judged.failure?.isSlight ? queriesOf(view, kind).secondPass(view, path, judged.index, true) : judged
}

export function tallyOf(view: DocumentView, kind: ClaimKind, path: string): ReturnType<Queries['tally']['withReads']> {
  return queriesOf(view, kind).tally.withReads(view, path)
}

/** The tally of each document that has claims of a kind. While nothing that they read changes, none is looked at. */
export function surveyOf(view: DocumentView, kind: ClaimKind): ReturnType<Queries['survey']['withReads']> {
  return queriesOf(view, kind).survey.withReads(view)
}

/** @param tally the document's, if it is at hand */
export async function verdictsOn(
  view: DocumentView,
  kind: ClaimKind,
  path: string,
  tally?: Tally,
): Promise<DocumentVerdicts> {
  const { holds, open } = tally ?? (await tallyOf(view, kind, path)).value
  const judged = await Promise.all(open.map((index) => verdictAt(view, kind, path, index)))
  const failing = judged.filter(({ failure }) => failure)
  return { holds: holds + judged.filter(({ status }) => status === 'holds').length, failing }
}

/** What one claim's verdict and its explanation depend on. */
export async function readsOfClaim(view: DocumentView, kind: ClaimKind, path: string, index: number): Promise<Reads> {
  return (await queriesOf(view, kind).secondPass.withReads(view, path, index, false)).reads
}

/** The verdicts of each document that has claims of a kind. */
export function verdictsOf(view: DocumentView, kind: ClaimKind): Promise<(readonly [string, DocumentVerdicts])[]> {
  return queriesOf(view, kind).verdicts(view)
}

type Queries = ReturnType<typeof defineQueries>

const savedQueries = oncePer((kind: ClaimKind) => defineQueries(kind, true))
const unsavedQueries = oncePer((kind: ClaimKind) => defineQueries(kind, false))

/** A plugin's code may differ in the next run, so its answers are not saved. */
function queriesOf(view: DocumentView, kind: ClaimKind): Queries {
  return isBuiltIn(view, kind) ? savedQueries(kind) : unsavedQueries(kind)
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- `Queries` is inferred from it.
function defineQueries(kind: ClaimKind, isSaved: boolean) {
  const firstPass = query(
    `claims ${kind.id}`,
    async (view: DocumentView, path: string) => {
      const claims = await claimsOf(view, kind, path)
      return queuesOf(view.revision.environment.repository).firstPass(() => settleAll(view, kind, claims, path))
    },
    { isSaved },
  )
  const secondPass = query(
    `claim ${kind.id}`,
    (view: DocumentView, path: string, index: number, blamesSlight: boolean) =>
      queuesOf(view.revision.environment.repository).secondPass(() => judge(view, kind, path, index, blamesSlight)),
    { isSaved, isReused: true },
  )
  const tallyNow = async (view: DocumentView, path: string): Promise<Tally> => {
    const settled = await firstPass(view, path)
    const open = settled.flatMap((judged, index) => (judged ? [] : index))
    return { holds: settled.filter((judged) => judged?.status === 'holds').length, open }
  }
  const tally = query(`tally ${kind.id}`, tallyNow, { isSaved: false })
  const survey = query(
    `survey ${kind.id}`,
    async (view: DocumentView) => {
      const paths = await view.documents.pathsOf(readerOf(kind))
      return pLimit(DOCUMENTS_AT_ONCE).map(paths, async (path) => [path, await tallyNow(view, path)] as const)
    },
    { isSaved },
  )
  // With this in between, an edit to one document does not have every open claim of the others looked at.
  const verdictsOnOne = query(
    `document verdicts ${kind.id}`,
    (view: DocumentView, path: string, own: Tally) => verdictsOn(view, kind, path, own),
    { isSaved: false },
  )
  const verdicts = query(
    `verdicts ${kind.id}`,
    async (view: DocumentView): Promise<(readonly [string, DocumentVerdicts])[]> =>
      Promise.all(
        (await survey(view)).map(async ([path, own]) => [path, await verdictsOnOne(view, path, own)] as const),
      ),
    { isSaved },
  )
  return { firstPass, secondPass, tally, survey, verdicts }
}
