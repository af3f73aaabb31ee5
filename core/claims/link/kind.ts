// A link to a file, a page or a heading of the repository. One that leads nowhere is stale if it once did, and else broken.
import type { LinkCitation } from '../../documents/citations/citation.js'
import { referenceOf } from '../../documents/citations/reference.js'
import type { DocumentView } from '../../documents/store.js'
import { query } from '../../query/query.js'
import { parentOf } from '../../repo/paths.js'
import { identityOf, wasSound, type FileStory, type FileVerdict, type Outcome } from '../citation/outcome.js'
import { CITATION_KEYWORDS, citedIn } from '../citation/reading.js'
import { explainStale, originOf, type LastResolved } from '../citation/stale.js'
import { claimsOf } from '../extraction.js'
import type { ClaimKind, Explanation, Past } from '../kind.js'
import { explainBroken } from './broken.js'
import { mayBeBuilt } from './built.js'
import { hasForeignLinks } from './foreign.js'
import { isKeptAlive } from './redirects.js'
import { repairLink } from './repair.js'
import { resolveLink } from './resolve.js'
import { viewerOf } from './site.js'

export const linkKind: ClaimKind<LinkCitation, Outcome, FileVerdict<LinkCitation>> = {
  id: 'link',
  keywords: CITATION_KEYWORDS,
  extract: (document, file) => citedIn('link', document, file),
  identity: identityOf,
  observe: (link, view, document) => resolveLink({ view, document }, link),

  async compare(link, now, past) {
    if (now.state === 'resolved') return { status: 'holds', backedBy: { path: now.target, line: now.line } }
    if (now.state === 'unknown') return { status: 'unchecked' }
    const mayHaveHeld = (await wasEverThere(link, past)) || now.state === 'lacking'
    return { status: 'broken', since: mayHaveHeld ? await past.lastTrue((then) => wasSound(then, now)) : undefined }
  },

  async explain(story) {
    if (story.now.state === 'missing' && (await mayBeBuilt(story))) return undefined
    const origin = await originOf(story)
    if (!origin) return explainUnlessForeign(story)
    const isRouteGone = origin.style === 'route' && story.now.state === 'missing'
    if (isRouteGone && (await mayStillBeServed(story, origin))) return undefined
    const told = await explainStale(story, origin, (from, target) => repairLink(story, from, target))
    const { claim } = story
    // An account of the past may link to what is gone, and nobody sees an unused definition. Either is worth a word if the link can be mended.
    if (!told || ((claim.aside === 'past' || claim.aside === 'unused') && !told.fix)) return undefined
    // Baselines count the findings that share a subject, so a link of another form must not come between them.
    const form = referenceOf(claim).forge
      ? 'forge'
      : origin.style === 'route'
        ? 'site'
        : claim.aside === 'past' && 'past'
    return form ? { ...told, subject: `${form} ${told.subject}` } : told
  },
}

const isForeignFolder = query('foreign links', (view: DocumentView, folder: string): Promise<boolean> =>
  hasForeignLinks(view, folder, (document) => claimsOf(view, linkKind, document)),
)

async function explainUnlessForeign(story: FileStory<LinkCitation>): Promise<Explanation | undefined> {
  const { claim, view, document } = story
  const told = await explainBroken(story)
  const { path, forge } = referenceOf(claim)
  if (!told || forge || path === '' || (await viewerOf(story, claim)).viewer === 'forge') return told
  if (story.now.state === 'missing' && (await isKeptAlive(view, path))) return undefined
  return (await isForeignFolder(view, parentOf(document))) ? undefined : told
}

/** Where both pages are as they were, only a generator that is known can show that the address has changed. */
async function mayStillBeServed(story: FileStory<LinkCitation>, { target, document }: LastResolved): Promise<boolean> {
  const { claim, view } = story
  const { path } = referenceOf(claim)
  const pages = await Promise.all([target, target.replace(/\.md$/, '.mdx')].map((one) => view.entry(one)))
  const isInPlace = (document === story.document || path.startsWith('/')) && pages.some(Boolean)
  if (isInPlace && !(await viewerOf(story, claim)).isComplete) return true
  return isKeptAlive(view, path)
}

async function wasEverThere(link: LinkCitation, past: Past<LinkCitation, Outcome>): Promise<boolean> {
  const { name } = referenceOf(link)
  const stem = name.replace(/\.(html|md)$/, '')
  const paths = await Promise.all(
    [...new Set([name, stem, `${stem}.md`, `${stem}.mdx`])].map((one) => past.everNamed(one)),
  )
  return paths.some((some) => some.length > 0)
}
