// "Needs Node 18 or later": a minimum or pinned version, against the nearest manifest that declares one.
import type { DocumentView } from '../../documents/store.js'
import { unlessUnreadable } from '../../errors.js'
import { fileRole } from '../../languages/roles.js'
import { derivation } from '../../query/derivation.js'
import { query } from '../../query/query.js'
import { childOf, nameOf, parentOf } from '../../repo/paths.js'
import type { ClaimKind, Then, Verdict } from '../kind.js'
import type { VersionClaim } from './extract.js'
import { declaredIn, isManifest, type Declared, type Role } from './manifests.js'
import { agree, compareVersions } from './numbers.js'
import { isTool, keyOf } from './tools.js'

type Source = Declared & { readonly path: string }

interface Seen {
  /** What can make the claim false: the declarations of the nearest folder that has any. */
  readonly nearest: readonly Source[]
  /** A declaration that bears it out, which need not be one of those. */
  readonly agreeing?: Source
  /** False for a document deeper down, such as a script's, whose needs may be lower than the project's. */
  readonly speaksForProject: boolean
}

/** A newer pin leaves a minimum true, so only a floor can contradict one. */
const DECIDING: Readonly<Record<VersionClaim['sense'], readonly Role[]>> = {
  minimum: ['floor'],
  pinned: ['pin', 'floor', 'dependency', 'image'],
  image: ['image'],
  own: ['own'],
}
const MOST_MANIFESTS = 200

export const versionKind: ClaimKind<VersionClaim, Seen, Verdict & { was?: Source; is?: Source }> = {
  id: 'version',
  extract: async (document) => (await import('./extract.js')).versionsIn(document),
  identity: ({ text }) => text,
  essence: ({ nearest, agreeing }) => (agreeing ? '' : nearest.map(({ path, range }) => `${path} ${range}`).join()),

  async observe(claim, view, document) {
    const key = keyOf(claim.name)
    const levels = await Promise.all(foldersAbove(document).map((folder) => declaredAt(view, folder, key)))
    const deciding = levels.map((level) => level.filter(({ role }) => DECIDING[claim.sense].includes(role)))
    const nearest = deciding.find((level) => level.length > 0) ?? []
    const agreeing =
      [...nearest, ...levels.flat()].find((source) => bearsOut(source, claim)) ??
      (await inOtherPackages(view, nearest)).find((source) => bearsOut(source, claim))
    const inside = document.slice(parentOf(nearest[0]?.path ?? '').length).replace(/^\//, '')
    return { nearest, agreeing, speaksForProject: /^(docs?\/|[^/]+$)/.test(inside) }
  },

  async compare(claim, { nearest, agreeing, speaksForProject }, past) {
    if (agreeing) return { status: 'holds', backedBy: { path: agreeing.path, line: agreeing.line } }
    let [was, is]: (Source | undefined)[] = []
    const wasTrue = async ({ view, document: formerly }: Then<VersionClaim, Seen>): Promise<boolean> => {
      for (is of nearest) {
        const { key, role } = is
        // A package's README moves with its manifest.
        const path = (await view.entry(is.path)) ? is.path : childOf(parentOf(formerly), nameOf(is.path))
        const earlier = await sourcesIn(view, path, key)
        was = earlier.find((source) => source.role === role && bearsOut(source, claim))
        // A floor that was declared later contradicts a lower minimum just as well.
        if (was || (!claim.isAside && isBelow(claim, is) && earlier.length === 0 && (await view.entry(is.path))))
          return true
      }
      return false
    }
    const since = nearest.length > 0 ? await past.lastTrue(wasTrue) : undefined
    if (since) return { status: 'changed', since, was, is }
    const isFalse =
      claim.isPrerequisite &&
      speaksForProject &&
      nearest.length > 0 &&
      nearest.every((source) => isBelow(claim, source))
    return isFalse ? { status: 'changed', is: nearest[0] } : { status: 'unchecked' }
  },

  async statusIn(view, { claim, verdict: { was, is } }) {
    const path = is && ((await view.entry(is.path)) ? is.path : was?.path)
    const sources = is && path ? (await sourcesIn(view, path, is.key)).filter(({ role }) => role === is.role) : []
    return sources.length === 0 || sources.some((source) => bearsOut(source, claim)) ? 'holds' : 'changed'
  },

  explain({ claim: { name, version, sense }, verdict: { was, is, since } }) {
    if (!is) return Promise.resolve(undefined)
    const stated = `${name} ${version}${sense === 'minimum' ? ' or later' : ''}`
    const then = since ? `It had ${was?.range ?? 'no minimum'} when this was written.` : 'Raise the minimum here.'
    return Promise.resolve({
      rule: 'claim-value',
      subject: `version ${is.key} ${version}`,
      topic: `${is.key} ${version}`,
      message: `This says ${stated}, but ${is.path} now has ${is.range}. ${then}`,
      cause: { path: is.path, line: is.line },
    })
  },
}

function bearsOut({ role, versions }: Declared, { version, sense }: VersionClaim): boolean {
  // Cargo takes "1.2" for any 1.x from there on, and "0.3" for any 0.3.x.
  const parts = sense === 'own' ? (version.startsWith('0.') ? 2 : 1) : role === 'dependency' ? 2 : 3
  return versions.some((declared) => agree(version, declared, parts))
}

function isBelow({ sense, version }: VersionClaim, { key, versions }: Declared): boolean {
  return sense === 'minimum' && isTool(key) && compareVersions(version, versions[0] ?? '') < 0
}

/** Nearest first. */
function foldersAbove(path: string): string[] {
  const folder = parentOf(path)
  return folder === '' ? [''] : [folder, ...foldersAbove(folder)]
}

const declarationsOf = derivation('versions', ([content], _, name: string) => declaredIn(name, content.text()))

async function sourcesIn(view: DocumentView, path: string, key: string): Promise<Source[]> {
  if ((await view.entry(path))?.type !== 'file') return []
  const all = await declarationsOf(view, [path], nameOf(path)).catch(unlessUnreadable([]))
  return all.filter((declared) => declared.key === key).map((declared) => ({ ...declared, path }))
}

const manifestsAt = query('manifests in folder', async (view: DocumentView, folder: string) =>
  (await view.list(folder)).flatMap(({ path, type }) => (type === 'file' && isManifest(nameOf(path)) ? path : [])),
)

async function declaredAt(view: DocumentView, folder: string, key: string): Promise<Source[]> {
  return (await Promise.all((await manifestsAt(view, folder)).map((path) => sourcesIn(view, path, key)))).flat()
}

/** A document at the top of a workspace may speak of any package in it. */
async function inOtherPackages(view: DocumentView, [nearest]: readonly Source[]): Promise<Source[]> {
  if (!nearest || parentOf(nearest.path) !== '') return []
  const paths = (await view.named(nearest.path)).filter((path) => fileRole(path) === 'product').slice(0, MOST_MANIFESTS)
  const sources = await Promise.all(paths.map((path) => sourcesIn(view, path, nearest.key)))
  return sources.flat().filter(({ role }) => role === nearest.role)
}
