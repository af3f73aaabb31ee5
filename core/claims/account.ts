// What backed a claim when it was written, and what backs it now, for someone who asks about that one claim.
import type { DocumentView } from '../documents/store.js'
import { unlessUnreadable } from '../errors.js'
import type { CommitSummary } from '../repo/history.js'
import { storyOf } from './story.js'
import type { ClaimKind, Place } from './kind.js'

export interface Backing extends Place {
  /** What stands on that line. */
  readonly text?: string
}

/** Plain data. */
export interface Account {
  /** The commit that last wrote it while it was true, or else the one that wrote it as it stands. */
  readonly origin?: CommitSummary
  readonly backedAtOrigin?: Backing
  readonly backedNow?: Backing
}

export async function accountOf(view: DocumentView, kind: ClaimKind, path: string, index: number): Promise<Account> {
  const { verdict, past } = await storyOf(view, kind, path, index)
  const backedNow = await backingIn(view, verdict.backedBy)
  const atOrigin = async (): Promise<Account> => {
    const then = verdict.since ?? (await past.at(0))
    const former = then && (await kind.compare(then.claim, await then.seen(), past))
    return { origin: then?.commit, backedAtOrigin: then && (await backingIn(then.view, former?.backedBy)) }
  }
  return { ...(await atOrigin().catch(unlessUnreadable({}))), backedNow }
}

export async function backingIn(view: DocumentView, place: Place | undefined): Promise<Backing | undefined> {
  if (!place?.line) return place
  const content = await view.read(place.path).catch(unlessUnreadable(undefined))
  return { ...place, text: content?.text().split('\n')[place.line - 1]?.trim() }
}
