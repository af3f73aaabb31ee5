import { posix } from 'node:path'
import { compareText, isWithin } from '../../../repo/paths.js'
import type { Entry } from '../../../repo/snapshot.js'
import { excerpt } from '../../../wording.js'
import { pathWildcard, wildcard } from '../../patterns/wildcard.js'
import { refuse, unsupported } from '../../refusal.js'
import type { Stage } from '../../stage.js'
import type { Argument } from '../../syntax/words.js'
import { fromRoot } from './revisions.js'

export interface Pathspec {
  readonly argument: Argument
  /** From the root. */
  readonly path: string
  readonly excludes: boolean
  readonly isGlob: boolean
  /** For a git that runs in the root. */
  readonly spelling: string
  readonly matches: (path: string) => boolean
}

export function pathspecOf(stage: Stage, argument: Argument): Pathspec {
  const [, short = '', long = '', rest = ''] = /^(?::([!^/]+):?|:\(([a-z,]*)\))?([^]*)$/.exec(argument.text) ?? []
  const magic = [...long.split(','), /[!^]/.test(short) ? 'exclude' : '', short.includes('/') ? 'top' : ''].filter(
    Boolean,
  )
  if (rest.startsWith(':') || magic.some((word) => !['exclude', 'glob', 'top'].includes(word))) {
    unsupported(`the pathspec ${excerpt(argument.text, 40)}`)
  }
  const path = magic.includes('top') ? rest.replace(/\/$/, '') : fromRoot(stage, rest)
  const isGlob = /[*?]/.test(path)
  const pattern = path + (rest.endsWith('/') ? '/' : '')
  const matchesGlob = /[*?[]/.test(path) ? (magic.includes('glob') ? pathWildcard : wildcard)(pattern) : undefined
  return {
    argument,
    path,
    excludes: magic.includes('exclude'),
    isGlob,
    spelling: (magic.length > 0 ? `:(${magic.join(',')})` : '') + (path === '' ? '.' : pattern),
    matches: (file) => isWithin(path, file) || (matchesGlob?.(file) ?? false),
  }
}

/** The snapshot's files that the pathspecs select, in the order of git's index. */
export async function selectFiles(stage: Stage, pathspecs: readonly Pathspec[]): Promise<Entry[]> {
  if (stage.snapshot.kind === 'folder') refuse('git commands need a git repository')
  const included = pathspecs.filter(({ excludes }) => !excludes)
  const excluded = pathspecs.filter(({ excludes }) => excludes)
  const files = new Map<string, Entry>()
  for (const pathspec of included.length > 0 ? included : [pathspecOf(stage, { text: '.' })]) {
    const names = pathspec.path.split('/')
    const firstGlob = names.findIndex((name) => /[*?[]/.test(name))
    const top = await stage.snapshot.entry(firstGlob === -1 ? pathspec.path : names.slice(0, firstGlob).join('/'))
    for (const entry of top?.type === 'folder' ? await stage.snapshot.walk(top.path) : top ? [top] : []) {
      if (entry.type === 'folder' || !pathspec.matches(entry.path)) continue
      if (!excluded.some((each) => each.matches(entry.path))) files.set(entry.path, entry)
    }
  }
  return [...files.values()].sort((a, b) => compareText(a.path, b.path))
}

/** A path as git prints it: from the current folder. */
export function fromFolder({ folder }: Stage, path: string): string {
  return folder === '' ? path : posix.relative(`/${folder}`, `/${path}`)
}
