// A name that the product defined when the document was written, and no longer does. Or one that it never had, and
// that is a slip for one that it has.
import { provenanceReader } from '../../documents/checks/reader.js'
import type { DocumentView } from '../../documents/store.js'
import type { MarkdownDocument } from '../../markdown/document.js'
import { oncePer } from '../../memo.js'
import { query } from '../../query/query.js'
import type { View } from '../../query/view.js'
import { summaryOf } from '../../repo/history.js'
import type { ClaimKind } from '../kind.js'
import type { NameClaim, Own, Sort } from './claim.js'
import { homesOf } from './homes.js'
import { mayBeSlip } from './slip.js'
import { phrasesOf, SORTS } from './sorts/index.js'
import { UNCLEAR, type Binding, type Presence } from './sorts/sort.js'
import { bindingAmong, traceOf, type Judged } from './trace.js'

type NameKind = ClaimKind<Own, Presence, Judged>

/** The manual of one release is right about that release, whatever the code has become. */
const OF_ONE_RELEASE =
  /(^|\/)(docs?|documentation|content|website|site|www)\/(.*\/)?(v\d[\d.x]*|\d+\.[\dx][\d.x]*|version-[^/]+)\/|[-_.]v\d[\d.x]*\.mdx?$/

const claimsIn = oncePer(async (document: MarkdownDocument): Promise<Own[]> =>
  (await import('./extract/index.js')).namesIn(document).map(({ start, end, ...claim }) => ({
    ...claim,
    at: document.pointAt(start),
    end: document.pointAt(end),
  })),
)

/** Many lines name the same thing, so it is looked up once. */
const presenceOf = query('name', (view: View, claim: NameClaim) => SORTS[claim.sort].presence(claim, view))

const judging: Omit<NameKind, 'id'> = {
  identity: ({ sort, name, host = '' }) => (sort === 'flag' ? `--${name}` : host + name),

  async observe(claim, view, document) {
    if (await isInCheck(claim, view, document)) return UNCLEAR
    const { sort, name, command, owner, neighbours } = claim
    const asked = sort === 'entry' || sort === 'member' ? { sort, name, owner, neighbours } : { sort, name, command }
    const presence = await presenceOf(view, asked)
    if (presence.state !== 'absent') return presence
    if (OF_ONE_RELEASE.test(document)) return UNCLEAR
    return claim.isFenced || sort === 'entry' ? presence : { ...presence, homes: await homesOf(claim, view) }
  },

  async compare(claim, now, past) {
    if (now.state !== 'absent')
      return { status: now.state === 'defined' ? 'holds' : 'unchecked', backedBy: now.definition }
    const trace = await traceOf(claim, now, past)
    // What was never defined is broken only if it is a slip, which `explain` finds out.
    if (trace.length === 0) return { status: 'broken' }
    const paths = trace.map(({ path }) => path)
    let binding: Binding | undefined
    const since = await past.lastTrue(async ({ view }) =>
      Boolean((binding = await bindingAmong(paths, claim, now, view))),
    )
    if (binding) return since ? { status: 'broken', since, binding, paths } : { status: 'unchecked' }

    // A reference list is copied, split off or restored with entries that were already dead. Such a line was never
    // true, but the file that defines its neighbours once defined it too.
    const atHome = trace.find(({ path }) => now.homes?.includes(path))
    const commit = atHome?.commit
    const { steps } = await past.trail()
    if (!commit || !steps[0] || (claim.sort === 'entry' && claim.name.length < 8)) return { status: 'unchecked' }
    const [view, { document }] = [(await past.filesAt(0)).at(commit.id), steps[0]]
    const seen = (): Promise<Presence> => judging.observe(claim, view, document)
    return {
      status: 'broken',
      binding: { path: atHome.path, noun: atHome.noun },
      paths,
      since: { claim, commit: summaryOf(commit), document, view, seen },
    }
  },

  async explain(story) {
    const { explainLoss, explainSlip } = await import('./explain.js')
    return story.verdict.binding ? explainLoss(story, story.verdict.binding) : explainSlip(story)
  },

  statusIn: async (view, { claim, now, verdict }) =>
    (await bindingAmong(verdict.paths ?? [], claim, now, view)) ? 'holds' : 'broken',

  watches: (claim) => [
    {
      place: '',
      sees: 'content',
      sought: {
        texts: wordsWatchedFor(claim),
        areWords: true,
        ignoresCase: true,
        context: 2,
        namesEveryFile: false,
      },
    },
  ],
}

/** Its own words, the flag that it switches off, its owner, and what it may be a slip for. */
function wordsWatchedFor(claim: Own): string[] {
  const { sort, name, owner } = claim
  const switchedOff = sort === 'flag' ? name.replace(/^no-?/, '') : ''
  return [...phrasesOf(claim), switchedOff, owner ?? '', mayBeSlip(claim) ? `~${name}` : ''].filter(Boolean)
}

/** A check's own rules judge what its command names. */
async function isInCheck({ at: { line } }: Own, view: DocumentView, document: string): Promise<boolean> {
  const { checks = [] } = (await view.documents.model(provenanceReader, document)) ?? {}
  return checks.some(({ at, endLine }) => at.line <= line && line <= endLine)
}

/** All sorts are judged alike. They are several kinds so that the Report counts them apart. */
function kindFor(id: string, ...sorts: Sort[]): NameKind {
  return {
    ...judging,
    id,
    extract: async (document) => (await claimsIn(document)).filter(({ sort }) => sorts.includes(sort)),
  }
}

export const NAME_KINDS: readonly ClaimKind[] = [
  kindFor('name', 'symbol', 'member', 'entry', 'package'),
  kindFor('variable', 'variable'),
  kindFor('flag', 'flag', 'subcommand'),
  kindFor('route', 'route'),
]
