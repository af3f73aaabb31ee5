import { compareText, nameOf } from '../repo/paths.js'
import { resolvePath } from '../repo/resolve.js'
import type { Snapshot } from '../repo/snapshot.js'
import { enforce } from './limits.js'
import { wildcard } from './patterns/wildcard.js'
import { isGlob, unescape, type Argument } from './syntax/words.js'

/** Expands globs as bash does by default: `**` is `*`, dot files need their dot, and no match leaves the word as it is. */
export async function expandGlobs(args: readonly Argument[], snapshot: Snapshot, folder: string): Promise<Argument[]> {
  const expanded: Argument[] = []
  const visited = { paths: 0 }
  for (const argument of args) {
    const paths = argument.glob === undefined ? [] : await pathsOf(argument.glob, snapshot, folder, visited)
    if (paths.length === 0) expanded.push(argument)
    for (const text of paths.sort(compareText)) expanded.push({ text, isFromGlob: true })
  }
  return expanded
}

async function pathsOf(
  glob: string,
  snapshot: Snapshot,
  folder: string,
  visited: { paths: number },
): Promise<string[]> {
  const segments = glob.split('/')
  let paths = ['']
  for (const [index, segment] of segments.entries()) {
    const slash = index < segments.length - 1 ? '/' : ''
    if (!isGlob(segment)) {
      paths = paths.map((path) => path + unescape(segment) + slash)
      continue
    }
    const matches = wildcard(segment)
    const found: string[] = []
    for (const path of paths) {
      const parent = await resolvePath(snapshot, folder, path)
      if (parent.state !== 'found' || parent.entry.type !== 'folder') continue
      for (const entry of await snapshot.list(parent.entry.path)) {
        const name = nameOf(entry.path)
        if ((slash && entry.type === 'file') || (name.startsWith('.') && !/^\\?\./.test(segment))) continue
        if (matches(name)) found.push(path + name + slash)
      }
      enforce('globPaths', visited.paths + found.length)
    }
    visited.paths += found.length
    paths = found
  }
  if (isGlob(segments.at(-1) ?? '')) return paths
  const resolutions = await Promise.all(paths.map((path) => resolvePath(snapshot, folder, path, { followLast: false })))
  return paths.filter((_, index) => resolutions[index]?.state === 'found')
}
