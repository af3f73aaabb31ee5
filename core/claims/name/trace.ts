// Where a name that is absent today was once defined. Only for such a name is a document's history followed, and only
// those files are looked at in old commits.
import { LRUCache } from 'lru-cache'
import { unlessUnreadable } from '../../errors.js'
import { sourceOf } from '../../languages/source.js'
import { memo } from '../../memo.js'
import type { View } from '../../query/view.js'
import type { Commit } from '../../repo/commit.js'
import { nameOf } from '../../repo/paths.js'
import type { Past, Verdict } from '../kind.js'
import type { NameClaim, Own } from './claim.js'
import { PRODUCT, sourceAt, type Among } from './codebase.js'
import { phrasesOf, SORTS } from './sorts/index.js'
import type { Binding, Presence } from './sorts/sort.js'

export interface Judged extends Verdict {
  /** Where it was defined when it was last true. */
  readonly binding?: Binding
  /** Every file that is known to have defined it. */
  readonly paths?: readonly string[]
}

/** One binding for each file, with the last commit that is known to have had it. */
export async function traceOf(
  claim: NameClaim,
  now: Presence,
  past: Past<Own, Presence>,
): Promise<(Binding & { commit?: Commit })[]> {
  const found = new Map<string, Binding & { commit?: Commit }>()
  for (const path of now.files ?? [])
    if ((await past.everNamed(nameOf(path))).includes(path)) found.set(path, { path, noun: 'name' })
  const sort = SORTS[claim.sort]
  const files = now.files ? [] : await past.formerFiles(phrasesOf(claim), PRODUCT, likelyFilesOf(claim, now))
  if (files.length === 0) return [...found.values()]
  const key = JSON.stringify({ ...claim, at: undefined, end: undefined })
  const lacking = memo<string, Set<string>>(versionsLacking, key, () => new Set())
  for (const file of files) {
    if (found.has(file.path) || lacking.has(file.id + file.path) || sort.mayLieIn?.(claim, file.path, now) === false)
      continue
    const content = await file.read().catch(unlessUnreadable(undefined))
    const source = content && sourceOf(file.path, content)
    const binding = source && sort.bindingIn(claim, source)
    if (binding) found.set(file.path, { ...binding, commit: file.commit })
    else if (content) lacking.add(file.id + file.path)
  }
  return [...found.values()]
}

/** By claim, the old files that were read and do not define its name. An editor asks again with each keystroke. */
const versionsLacking = new LRUCache<string, Set<string>>({ max: 2000 })

/** Those that define its neighbours, or that are named after the subcommand that it is or belongs to. */
function likelyFilesOf({ sort, name, command = [] }: NameClaim, { homes = [] }: Presence): Among | undefined {
  const words = [...command.slice(1), ...(sort === 'subcommand' ? [name] : [])]
  if (homes.length + words.length === 0) return undefined
  return (path) => homes.includes(path) || words.some((word) => nameOf(path).startsWith(word))
}

/** The first of these files that defines the name in a snapshot. */
export async function bindingAmong(
  paths: readonly string[],
  claim: NameClaim,
  now: Presence,
  view: View,
): Promise<Binding | undefined> {
  for (const path of paths) {
    if (now.files && (await view.entry(path))) return { path, noun: 'name' }
    const source = await sourceAt(view, path)
    const binding = source && SORTS[claim.sort].bindingIn(claim, source)
    if (binding) return binding
  }
  return undefined
}
