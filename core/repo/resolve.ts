import { childOf, parentOf } from './paths.js'
import { ROOT_ENTRY, type Entry, type Snapshot } from './snapshot.js'

/** As many as Linux follows before it calls a path a loop. */
const MAX_LINKS = 40

export type Resolution =
  | { readonly state: 'found'; readonly entry: Entry }
  /** `path` is where it would be, for `Snapshot.isIgnored` and for messages. */
  | { readonly state: 'missing'; readonly path: string }
  /** The snapshot cannot tell: the path leaves the repository, enters a submodule or `.git`, or is a loop of links. */
  | { readonly state: 'outside' | 'submodule' | 'loop' }

/** Finds `relative` from `folder` as the operating system would, following links that stay in the repository. */
export async function resolvePath(
  snapshot: Snapshot,
  folder: string,
  relative: string,
  { followLast = true } = {},
): Promise<Resolution> {
  if (isAbsolute(relative)) return { state: 'outside' }
  const pending = childOf(folder, relative).split('/')
  let current = ROOT_ENTRY
  let links = 0
  for (let name = pending.shift(); name !== undefined; name = pending.shift()) {
    if (current.type === 'file') return missing(current.path, [name, ...pending])
    if (name === '' || name === '.') continue
    if (name === '..' && current.path === '') return { state: 'outside' }
    if (name !== '..' && current.type === 'submodule') return { state: 'submodule' }
    if (name === '.git') return { state: 'outside' }
    const next = await (name === '..'
      ? snapshot.entry(parentOf(current.path))
      : entryNamed(snapshot, current.path, name))
    if (!next) return missing(current.path, [name, ...pending])
    if (next.type === 'link' && (followLast || pending.length > 0)) {
      if (++links > MAX_LINKS) return { state: 'loop' }
      const target = (await snapshot.read(next.path)).text()
      if (isAbsolute(target)) return { state: 'outside' }
      pending.unshift(...target.split('/'))
    } else {
      current = next
    }
  }
  return { state: 'found', entry: current }
}

/** An accent can be stored with its letter or after it. The two look alike, and macOS takes them for one name. */
async function entryNamed(snapshot: Snapshot, folder: string, name: string): Promise<Entry | undefined> {
  for (const spelling of new Set([name, name.normalize('NFC'), name.normalize('NFD')])) {
    const entry = await snapshot.entry(childOf(folder, spelling))
    if (entry) return entry
  }
  return undefined
}

function isAbsolute(path: string): boolean {
  return /^(\/|[a-z]:[\\/])/i.test(path)
}

function missing(folder: string, names: readonly string[]): Resolution {
  return { state: 'missing', path: names.filter((name) => name !== '' && name !== '.').reduce(childOf, folder) }
}
