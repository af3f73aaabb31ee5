// Which claims a comparison has to judge: all of a document that changed, and elsewhere those that now see something else.
import type { DocumentView } from '../documents/store.js'
import { unlessUnreadable } from '../errors.js'
import { oncePer } from '../memo.js'
import { query, type Query } from '../query/query.js'
import type { ChangeSet } from '../repo/changes.js'
import { claimsInModel, claimsOf, isBuiltIn, readerOf } from './extraction.js'
import { readsOfClaim, surveyOf, tallyOf, verdictsOf } from './judge.js'
import type { Claim, ClaimKind } from './kind.js'
import { settle } from './settle.js'
import { mayBeSeen, merged } from './watches.js'

/** The two sides of `--staged` or `--since`. */
export interface Sides {
  readonly view: DocumentView
  /** Undefined before the first commit. */
  readonly base: DocumentView | undefined
  readonly changes: ChangeSet
  /** Whether a file changed, if only for some commits in between. A claim in it may then have another origin. */
  isEdited(path: string): boolean
}

type BothSides = Sides & { readonly base: DocumentView }
/** A document, and the indexes of some of its claims. */
type Suspects = readonly [path: string, indexes: readonly number[]]

/** By document, the indexes of the claims that are reached. An edited document has `all`. */
export async function reachedClaims(
  sides: Sides,
  kind: ClaimKind,
  includes: (path: string) => boolean,
): Promise<Map<string, readonly number[] | 'all'>> {
  const { view, base } = sides
  const paths = (await view.documents.pathsOf(readerOf(kind))).filter(includes)
  const edited = paths.filter((path) => !base || sides.isEdited(path))
  const reached = new Map<string, readonly number[] | 'all'>(edited.map((path) => [path, 'all']))
  const others = new Set(paths.filter((path) => !reached.has(path)))
  if (!base || others.size === 0) return reached

  const find = kind.watches ? watching : kind.essence ? observingChanges : failingByChanges
  const confirm = async ([path, indexes]: Suspects): Promise<void> => {
    const [claims = [], former = []] = await Promise.all([view, base].map((side) => claimsOf(side, kind, path)))
    // Another document can make this one a record, or end that.
    if (claims.length !== former.length) return void reached.set(path, 'all')
    const differ = await Promise.all(indexes.map((index) => mayDiffer(kind, claims[index] as Claim, path, view, base)))
    const own = indexes.filter((_, order) => differ[order])
    if (own.length > 0) reached.set(path, own)
  }
  const suspects = await find(others, kind, { ...sides, base })
  await Promise.all(suspects.filter(([, indexes]) => indexes.length > 0).map(confirm))
  return reached
}

async function mayDiffer(
  kind: ClaimKind,
  claim: Claim,
  path: string,
  view: DocumentView,
  base: DocumentView,
): Promise<boolean> {
  // What today's files settle cannot fail, so the older side need not be looked at.
  if (await settle(view, kind, claim, path)) return false
  if (!kind.essence) return true
  const essenceIn = async (side: DocumentView): Promise<string | undefined> =>
    kind.essence?.(await kind.observe(claim, side, path))
  const [now, before] = await Promise.all([view, base].map((side) => essenceIn(side).catch(unlessUnreadable(''))))
  return now !== before
}

/** The claims that fail, where the changes touch anything that their verdict or its explanation read. */
async function failingByChanges(
  paths: ReadonlySet<string>,
  kind: ClaimKind,
  { view, base }: BothSides,
): Promise<Suspects[]> {
  const { value, reads } = await failingOf(kind, isBuiltIn(view, kind)).withReads(view)
  if (!(await base.revision.differsIn(reads))) return []
  const touched = value
    .filter(([path]) => paths.has(path))
    .map(async ([path, indexes]): Promise<Suspects> => {
      const all = indexes.map(async (index) => base.revision.differsIn(await readsOfClaim(view, kind, path, index)))
      const differ = await Promise.all(all)
      return [path, indexes.filter((_, order) => differ[order])]
    })
  return Promise.all(touched)
}

function failingOf(kind: ClaimKind, isSaved: boolean): Query<DocumentView, [], Suspects[]> {
  const find = async (view: DocumentView): Promise<Suspects[]> =>
    (await verdictsOf(view, kind)).flatMap(([path, { failing }]) =>
      failing.length > 0 ? [[path, failing.map(({ index }) => index)] as const] : [],
    )
  return query(`failing: ${kind.id}`, (view: DocumentView) => view.byCommittedRules(find), { isSaved })
}

/** The claims that the first pass left open, where the changes touch what that read. History is not asked. */
async function observingChanges(
  paths: ReadonlySet<string>,
  kind: ClaimKind,
  { view, base }: BothSides,
): Promise<Suspects[]> {
  const survey = await surveyOf(view, kind)
  if (!(await base.revision.differsIn(survey.reads))) return []
  const open = survey.value.filter(([path, tally]) => tally.open.length > 0 && paths.has(path))
  const touched = open.map(async ([path, tally]): Promise<Suspects> => {
    const { reads } = await tallyOf(view, kind, path)
    return [path, (await base.revision.differsIn(reads)) ? tally.open : []]
  })
  return Promise.all(touched)
}

/** The claims whose watches the changes hit. None is observed for this. */
async function watching(paths: ReadonlySet<string>, kind: ClaimKind, sides: BothSides): Promise<Suspects[]> {
  const watched = (await watchfulDocuments(kind, sides))
    .filter((path) => paths.has(path))
    .map(async (path): Promise<Suspects> => {
      const claims = await claimsOf(sides.view, kind, path)
      const answers = await Promise.all(claims.map((claim) => mayBeSeen(kind.watches?.(claim) ?? [], sides)))
      return [path, answers.flatMap((isSeen, index) => (isSeen ? index : []))]
    })
  return Promise.all(watched)
}

/** The documents with a claim that may see the changes. A hook that concerns none loads no document's model. */
async function watchfulDocuments(kind: ClaimKind, sides: BothSides): Promise<readonly string[]> {
  const { view } = sides
  if (!isBuiltIn(view, kind)) return view.documents.pathsOf(readerOf(kind))
  const { byDocument, ofAll } = watchesOf(kind)
  if (!(await mayBeSeen(await ofAll(view), sides))) return []
  const paths: string[] = []
  for (const [path, watches] of await byDocument(view)) if (await mayBeSeen(watches, sides)) paths.push(path)
  return paths
}

const watchesOf = oncePer((kind: ClaimKind) => {
  const byDocument = query(`document watches ${kind.id}`, async ({ documents }: DocumentView) =>
    Array.from(await documents.models(readerOf(kind)), ([path, model]) => {
      const watches = claimsInModel(kind, model).flatMap((claim) => kind.watches?.(claim) ?? [])
      return [path, merged(watches)] as const
    }),
  )
  const ofAll = query(`watches: ${kind.id}`, async (view: DocumentView) =>
    merged((await byDocument(view)).flatMap(([, watches]) => watches)),
  )
  return { byDocument, ofAll }
})
