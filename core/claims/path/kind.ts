// A path in code, in prose or in a directory tree. It is stale if it resolved when it was written and does not now.
import type { PathCitation } from '../../documents/citations/citation.js'
import { looksLikePath, referenceOf, tailOf } from '../../documents/citations/reference.js'
import { isForContributors } from '../../documents/roles.js'
import { fileRole } from '../../languages/roles.js'
import { parentOf } from '../../repo/paths.js'
import { endsIn, identityOf, wasSound } from '../citation/outcome.js'
import type { FileStory, FileVerdict, Outcome } from '../citation/outcome.js'
import { CITATION_KEYWORDS, citedIn } from '../citation/reading.js'
import { spell } from '../citation/spelling.js'
import { explainStale, originOf, type LastResolved } from '../citation/stale.js'
import type { Fix } from '../fix.js'
import type { ClaimKind } from '../kind.js'
import { isOwnTree, mayBeReaders } from './ownership.js'
import { pathOf, resolvePathCitation } from './resolve.js'

type PathStory = FileStory<PathCitation>

export const pathKind: ClaimKind<PathCitation, Outcome, FileVerdict<PathCitation>> = {
  id: 'path',
  keywords: CITATION_KEYWORDS,
  extract: (document, file) => citedIn('path', document, file),
  identity: identityOf,
  observe: (citation, view, document) => resolvePathCitation({ view, document }, citation),

  async compare(citation, now, past) {
    if (now.state === 'resolved') return { status: 'holds', backedBy: { path: now.target, line: now.line } }
    if (now.state === 'unknown') return { status: 'unchecked' }
    const reference = referenceOf(citation)
    const namesakes = await past.everNamed(reference.name)
    if (now.state === 'missing' && !namesakes.some(endsIn(tailOf(reference)))) return { status: 'unchecked' }
    const since = await past.lastTrue((then) => wasSound(then, now))
    return { status: since ? 'broken' : 'unchecked', since }
  },

  async explain(story) {
    const { form } = story.claim
    const origin = await originOf(story)
    if (!origin || !(await isWorthTelling(story, origin))) return undefined
    const told = await explainStale(story, origin, (from, target) => repair(story, from, target))
    // Baselines count the findings that share a subject, so a mention in another form must not come between them.
    return told && form && form !== 'operand' ? { ...told, subject: `${form} ${told.subject}` } : told
  },
}

async function isWorthTelling({ claim, now, view, document }: PathStory, origin: LastResolved): Promise<boolean> {
  if (now.state !== 'missing') return true
  // A worked example may be a session on this very repository, as it was on that day.
  const isWorkedExample = fileRole(document) === 'example' && !isForContributors(document) && !/readme/i.test(document)
  if (isWorkedExample && fileRole(origin.target) !== 'example') return false
  if (!claim.peers) return !(await mayBeReaders(view, claim, document))
  // Where a whole folder is gone, its own line tells of it.
  const isBelowGoneFolder =
    Boolean(claim.folder) && !claim.text.slice(0, -1).includes('/') && !(await view.entry(parentOf(origin.target)))
  return !isBelowGoneFolder && isOwnTree(view, claim.peers, pathOf(claim), origin)
}

async function repair(story: PathStory, origin: LastResolved, target: string): Promise<Fix | undefined> {
  const { claim, document } = story
  const { written } = referenceOf(claim)
  const after = claim.form === 'tree' ? undefined : spell(target, written, origin, document)
  if (after === undefined || (/[ ()$[]/.test(after) && !/[ ()$[]/.test(written))) return undefined
  const text = after + claim.text.slice(written.length)
  if (claim.form !== 'cd' && !looksLikePath(text)) return undefined
  // The numbers of lines are followed apart.
  const checked = referenceOf(claim).part?.kind === 'line' ? after : text
  const outcome = await resolvePathCitation(story, { ...claim, text: checked })
  if (outcome.state !== 'resolved' || outcome.target !== target) return undefined
  return { description: `Follow ${written} to ${after}`, edits: [{ ...claim.at, before: written, after }] }
}
