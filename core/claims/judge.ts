// Judges claims in two passes. The first looks at today's files, and settles most. The second asks history about the rest.
import pLimit from 'p-limit'
import type { DocumentView } from '../documents/store.js'
import { UnreadableError } from '../errors.js'
import { once, oncePer } from '../memo.js'
import { query } from '../query/query.js'
import type { Reads } from '../query/reads.js'
import { summaryOf } from '../repo/history.js'
import { culpritText } from '../wording.js'
import { claimsOf, endOfClaim, isBuiltIn, readerOf } from './extraction.js'
import type { Claim, ClaimKind, Explanation, JudgedClaim, Past, Story, Verdict } from './kind.js'
import { isFailing } from './status.js'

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

const inTurn = once(() => pLimit(CLAIMS_AT_ONCE))
/** Today's files are mostly at hand. With few claims under way, the event loop soon gets its turn. */
const SETTLED_AT_ONCE = 16
const inShortTurn = once(() => pLimit(2))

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
      return inShortTurn()(() => settleAll(view, kind, claims, path))
    },
    { isSaved },
  )
  const secondPass = query(
    `claim ${kind.id}`,
    (view: DocumentView, path: string, index: number, blamesSlight: boolean) =>
      inTurn()(() => judge(view, kind, path, index, blamesSlight)),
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

type Settled = Pick<JudgedClaim, 'status' | 'backedBy'> | null

async function settleAll(
  view: DocumentView,
  kind: ClaimKind,
  claims: readonly Claim[],
  path: string,
): Promise<Settled[]> {
  const settled: Settled[] = []
  while (settled.length < claims.length) {
    await view.revision.giveWay()
    const next = claims.slice(settled.length, settled.length + SETTLED_AT_ONCE)
    settled.push(...(await Promise.all(next.map((claim) => settle(view, kind, claim, path)))))
  }
  return settled
}

/** Null if the claim fails, or its kind asks for history. A kind that describes every claim always needs the second pass. */
export async function settle(view: DocumentView, kind: ClaimKind, claim: Claim, path: string): Promise<Settled> {
  if (kind.describe) return null
  let needsHistory = false
  const withheld =
    <Answer>(answer: Answer) =>
    (): Promise<Answer> => ((needsHistory = true), Promise.resolve(answer))
  const withheldSearch = (): Promise<never[]> => (view.revision.expectWholeHistory(), withheld([])())
  const past: Past<Claim, unknown> = {
    lastTrue: withheld(undefined),
    at: withheld(undefined),
    trail: withheld({ steps: [], isCutOff: false }),
    filesAt: withheld(view),
    everNamed: withheldSearch,
    formerFiles: withheldSearch,
  }
  try {
    const { status, backedBy } = await kind.compare(claim, await kind.observe(claim, view, path), past)
    return needsHistory || isFailing(status) ? null : { status, backedBy }
  } catch (error) {
    if (error instanceof UnreadableError) return { status: 'unchecked' }
    throw error
  }
}

/** A claim with its verdict, and all that a kind may ask about it. */
export async function storyOf<Own extends Claim, Seen, Judged extends Verdict>(
  view: DocumentView,
  kind: ClaimKind<Own, Seen, Judged>,
  document: string,
  index: number,
): Promise<Story<Own, Seen, Judged>> {
  const claim = (await claimsOf(view, kind, document))[index]
  if (!claim) throw new Error(`${document} has no ${kind.id} claim at index ${index}.`)
  const { pastOf } = await import('./past.js')
  const { value: now, reads } = await view.recording((recording) => kind.observe(claim, recording, document))
  const past = pastOf(view, kind, { claim, index, document, now })
  const verdict = await kind.compare(claim, now, past)
  const story: Story<Own, Seen, Judged> = {
    claim,
    document,
    view,
    now,
    verdict,
    past,
    turn: once(async () => (await import('./blame.js')).turnOf(kind, story, reads())),
  }
  return story
}

async function judge(
  view: DocumentView,
  kind: ClaimKind,
  path: string,
  index: number,
  blamesSlight: boolean,
): Promise<JudgedClaim> {
  try {
    const story = await storyOf(view, kind, path, index)
    const { claim, verdict } = story
    const explanation = isFailing(verdict.status) ? await kind.explain(story) : undefined
    const told = explanation && (await withEvidence(explanation, blamesSlight))
    const place = { at: claim.at, end: endOfClaim(kind, claim), text: kind.identity(claim) }
    return {
      index,
      status: isFailing(verdict.status) && !explanation ? 'unchecked' : verdict.status,
      backedBy: verdict.backedBy,
      origin: verdict.since?.commit,
      failure: told && { ...(await withTurn(kind, told, story)), ...place },
      description: await kind.describe?.(story),
    }
  } catch (error) {
    if (!(error instanceof UnreadableError) || kind.describe) throw error
    view.notices.add(`Some claims were not judged, since this clone lacks what older commits had. ${REFETCH}`)
    return { index, status: 'unchecked' }
  }
}

const REFETCH = 'Clone without `--filter`, or run `git fetch --refetch --no-filter`.'

async function withEvidence({ evidence, ...explanation }: Explanation, blamesSlight: boolean): Promise<Explanation> {
  if (explanation.isSlight && !blamesSlight) return { ...explanation, turn: undefined }
  return { ...explanation, ...(await evidence?.()) }
}

async function withTurn(
  kind: ClaimKind,
  explanation: Explanation,
  story: Story<Claim, unknown, Verdict>,
): Promise<Explanation> {
  const { preface = [], details = [], ...rest } = explanation
  const found = 'turn' in explanation ? explanation.turn : await story.turn()
  const turn = typeof found === 'object' ? summaryOf(found) : found
  const verb = story.verdict.status === 'broken' ? 'Broken' : 'Changed'
  // A kind that says what broke it, or where, knows better.
  const traced = 'turn' in explanation || 'cause' in explanation ? undefined : await story.turn()
  const cause = traced ? await (await import('./cause.js')).causeOf(kind, story, traced) : explanation.cause
  return { ...rest, turn, cause, details: [...preface, ...(turn ? [culpritText(verb, turn)] : []), ...details] }
}
