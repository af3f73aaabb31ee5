// The second pass: a claim's verdict with history at hand, and the words for it.
import type { DocumentView } from '../documents/store.js'
import { UnreadableError } from '../errors.js'
import { once } from '../memo.js'
import { summaryOf } from '../repo/history.js'
import { culpritText } from '../wording.js'
import { claimsOf, endOfClaim } from './extraction.js'
import type { Claim, ClaimKind, Explanation, JudgedClaim, Story, Verdict } from './kind.js'
import { isFailing } from './status.js'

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

/** @param blamesSlight whether to find out what broke a claim even if its failure is slight */
export async function judge(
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
