// Plain words. `soak` may stand anywhere in the code, so it is looked for only where its neighbours or its owner are.
import { fileRole } from '../../../languages/roles.js'
import { sourceOf, type Use } from '../../../languages/source.js'
import { folded } from '../../../languages/spelling.js'
import { languageOf } from '../../../languages/table.js'
import { memo } from '../../../memo.js'
import { aspect } from '../../../query/aspects.js'
import { query } from '../../../query/query.js'
import type { View } from '../../../query/view.js'
import { childOf, nameOf, parentOf } from '../../../repo/paths.js'
import type { NameClaim } from '../claim.js'
import { findUse, PRODUCT, sourceAt, usesOf } from '../codebase.js'
import { definitionIn, homesOf, mostOf, nounOf } from '../homes.js'
import { ABSENT, definedBy, UNCLEAR, wordsDefinedIn, type NameSort } from './sort.js'

const stemOf = (path: string): string => nameOf(path).replace(/\..*/, '')
const definedIn: NameSort['definedIn'] = (source) => wordsDefinedIn(source, /\b[A-Za-z]\w{2,}/g, nounOf)

const pathsByStem = query(
  'paths by stem',
  async (view: View): Promise<ReadonlyMap<string, string[]>> => {
    const paths = new Map<string, string[]>()
    for (const { path } of await view.walk('')) memo(paths, stemOf(path), () => []).push(path)
    return paths
  },
  { isSaved: false },
)

/** The folders in which most entries of a list are files, as agents, rules and plugins are. */
async function foldersHolding({ neighbours = [] }: NameClaim, view: View): Promise<string[]> {
  const paths = await pathsByStem(view)
  const counts = new Map<string, number>()
  for (const word of neighbours)
    for (const folder of new Set(paths.get(word)?.map(parentOf))) counts.set(folder, (counts.get(folder) ?? 0) + 1)
  const isOwn = (folder: string): boolean => fileRole(`${folder}/any.js`) === 'product'
  return [...counts].flatMap(([folder, count]) =>
    count >= Math.max(3, mostOf(neighbours.length - 1)) && isOwn(folder) ? folder : [],
  )
}

export const entry: NameSort = {
  async presence(claim, today) {
    const homes = await homesOf(claim, today)
    for (const path of homes) {
      const source = await sourceAt(today, path)
      const definition = source && definitionIn(source, claim.name)
      if (definition) return definedBy(definition)
      // A string may be one of the values that a list gives, but is no member of anything.
      if (source?.usesInAnySpelling(claim.name).some((use) => !claim.owner || use.string === undefined) ?? true)
        return UNCLEAR
    }
    if (homes.length > 0) return { ...ABSENT, homes }
    const folders = /^[a-z]/.test(claim.name) ? await foldersHolding(claim, today) : []
    const namesakes = (await pathsByStem(today)).get(claim.name) ?? []
    const path = namesakes.find((one) => folders.includes(parentOf(one)))
    if (path !== undefined) return { state: 'defined', definition: { path } }
    if (folders.length === 0 || namesakes.length > 0) return UNCLEAR
    const siblings = (
      await Promise.all((claim.neighbours ?? []).map(async (word) => (await pathsByStem(today)).get(word) ?? []))
    ).flat()
    const files = siblings
      .filter((one) => folders.includes(parentOf(one)))
      .map((one) => childOf(parentOf(one), nameOf(one).replace(/^[^.]*/, claim.name)))
    return { ...ABSENT, files: [...new Set(files)] }
  },

  mayLieIn: (_, path, { homes = [] }) => homes.some((home) => nameOf(home) === nameOf(path)),

  bindingIn({ name }, source) {
    const use = definitionIn(source, name)
    return use && { path: source.path, noun: nounOf(use) ?? 'name' }
  },

  mayRemain: async (claim, { path }, then, today) =>
    (await isNewlyDefined(claim.name, path, then, today)) || isListedInConfig(claim, today),
  definedIn,
}

/** A list may be of what a config names, of which most things merely have a file as well. */
async function isListedInConfig({ name, neighbours = [] }: NameClaim, today: View): Promise<boolean> {
  const isListed = ({ source, isWholeString }: Use): boolean =>
    isWholeString &&
    source.language?.form === 'config' &&
    neighbours.every((word) => source.uses(word).some((use) => use.isWholeString))
  return (await findUse(today, name, { among: PRODUCT }, isListed)) !== undefined
}

/** Whether some file in its language has come to define the word, as when a field moves to a base class. */
async function isNewlyDefined(name: string, home: string, then: View, today: View): Promise<boolean> {
  for await (const uses of usesOf(today, name, { among: PRODUCT })) {
    const path = uses.find(
      (use) => (use.source.language === languageOf(home) || use.source.language?.form === 'config') && nounOf(use),
    )?.source.path
    const former = path === undefined ? undefined : await sourceAt(then, path)
    if (path !== undefined && !(former && definitionIn(former, name))) return true
  }
  return false
}

const mentions = (text: string, owner: string): boolean => folded(text).includes(folded(owner))

const namesOwner = aspect('owners', (content, path, owner) =>
  new RegExp(owner, 'i').test(sourceOf(path, content)?.text ?? ''),
)

/** A search lets many a file through for a short text. One that cannot be read may name it. */
async function someNames(view: View, paths: Iterable<string>, owner: string): Promise<boolean> {
  for (const path of paths) if ((await namesOwner(view, path, owner)) ?? true) return true
  return false
}

export const member: NameSort = {
  async presence({ name, owner = '' }, today) {
    const ownersFiles = new Set(owner.length < 4 ? [] : await today.filesThatMayHold([owner], PRODUCT))
    if (!(await someNames(today, ownersFiles, owner))) return UNCLEAR
    for (const path of await today.filesWithWords([name], PRODUCT)) {
      const isOwners = mentions(path, owner) || (ownersFiles.has(path) && (await someNames(today, [path], owner)))
      const source = isOwners ? await sourceAt(today, path) : undefined
      const definition = source && definitionIn(source, name)
      if (definition) return definedBy(definition)
      if (source?.usesInAnySpelling(name).length) return UNCLEAR
    }
    return ABSENT
  },

  bindingIn({ name, owner = '' }, source) {
    const isOwned = (use: Use): boolean =>
      use.string === undefined
        ? nounOf(use) !== undefined && [use.before, ...use.parents(2)].some((line) => mentions(line, owner))
        : use.before.endsWith(`${owner}.`) && definitionIn(use.source, `${owner}.${name}`) !== undefined
    const use = source.uses(name).find(isOwned)
    return use && { path: use.source.path, noun: nounOf(use) ?? 'key' }
  },

  mayRemain: ({ name }, { path }, then, today) => isNewlyDefined(name, path, then, today),
  definedIn,
}
