// The first pass: what today's files alone make of a claim.
import type { DocumentView } from '../documents/store.js'
import { UnreadableError } from '../errors.js'
import type { Claim, ClaimKind, JudgedClaim, Past } from './kind.js'
import { isFailing } from './status.js'

/** Today's files are mostly at hand. With few claims under way, the event loop soon gets its turn. */
const CLAIMS_AT_ONCE = 16

type Settled = Pick<JudgedClaim, 'status' | 'backedBy'> | null

export async function settleAll(
  view: DocumentView,
  kind: ClaimKind,
  claims: readonly Claim[],
  path: string,
): Promise<Settled[]> {
  const settled: Settled[] = []
  while (settled.length < claims.length) {
    await view.revision.turns.giveWay()
    const next = claims.slice(settled.length, settled.length + CLAIMS_AT_ONCE)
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
