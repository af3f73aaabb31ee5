import { compareText, nameOf } from '../repo/paths.js'
import { resolvePath } from '../repo/resolve.js'
import type { Entry, Snapshot } from '../repo/snapshot.js'
import { enforce } from './limits.js'
import { wildcard } from './patterns/wildcard.js'
import { isGlob, unescape, type Argument } from './syntax/words.js'

/**
 * Expands globs as bash does: dot files need their dot, and no match leaves the word as it is. `**` goes down any
 * number of folders, as in zsh and under bash's globstar, since no one writes it to mean `*`.
 */
export async function expandGlobs(args: readonly Argument[], snapshot: Snapshot, folder: string): Promise<Argument[]> {
  const globber = new Globber(snapshot, folder)
  const expanded: Argument[] = []
  for (const argument of args) {
    const paths = argument.glob === undefined ? [] : await globber.expand(argument.glob)
    if (paths.length === 0) expanded.push(argument)
    for (const text of paths.sort(compareText)) expanded.push({ text, isFromGlob: true })
  }
  return expanded
}

class Globber {
  #namesSeen = 0

  constructor(
    private readonly snapshot: Snapshot,
    private readonly folder: string,
  ) {}

  async expand(glob: string): Promise<string[]> {
    const segments = glob.replace(/(^|\/)\*\*$/, '$1**/*').split('/')
    let paths = ['']
    for (const [index, segment] of segments.entries()) {
      const slash = index < segments.length - 1 ? '/' : ''
      if (segment === '**') paths = await this.#withSubfolders(paths)
      else if (isGlob(segment)) paths = await this.#matching(paths, segment, slash)
      else paths = paths.map((path) => path + unescape(segment) + slash)
    }
    if (isGlob(segments.at(-1) ?? '')) return paths
    const found = await Promise.all(
      paths.map((path) => resolvePath(this.snapshot, this.folder, path, { followLast: false })),
    )
    return paths.filter((path, index) => path !== '' && found[index]?.state === 'found')
  }

  async #matching(parents: readonly string[], segment: string, slash: string): Promise<string[]> {
    const matches = wildcard(segment)
    const allowsDot = /^\\?\./.test(segment)
    const paths: string[] = []
    for (const parent of parents) {
      for (const entry of await this.#list(parent)) {
        const name = nameOf(entry.path)
        const isCandidate = (!slash || entry.type !== 'file') && (allowsDot || !name.startsWith('.'))
        if (isCandidate && matches(name)) paths.push(parent + name + slash)
      }
    }
    return paths
  }

  async #withSubfolders(parents: readonly string[]): Promise<string[]> {
    const paths = new Set(parents)
    for (const parent of paths) {
      for (const { path, type } of await this.#list(parent)) {
        if (type === 'folder' && !nameOf(path).startsWith('.')) paths.add(`${parent}${nameOf(path)}/`)
      }
    }
    return [...paths]
  }

  async #list(path: string): Promise<readonly Entry[]> {
    const found = await resolvePath(this.snapshot, this.folder, path)
    const entries =
      found.state === 'found' && found.entry.type === 'folder' ? await this.snapshot.list(found.entry.path) : []
    enforce('globNames', (this.#namesSeen += entries.length + 1))
    return entries
  }
}
