// Narrows a search to the files whose summaries let it through. A file that cannot be read may hold anything.
import { oncePer, oncePerPath } from '../memo.js'
import { ListedSnapshot } from '../repo/listed-snapshot.js'
import type { Entry, Snapshot } from '../repo/snapshot.js'
import type { Revision } from './revision.js'
import { FILTERS, WORDS, summariesOf, type Summary } from './summaries.js'
import { mayHold, probeOf } from './text-filter.js'
import { WordTable } from './word-table.js'

/** It stays the same function from call to call. */
export type PathTest = (path: string) => boolean
export type Among = readonly string[] | PathTest

/** Commits share most of their paths, so each path is tested once. */
const remembered = oncePer<PathTest, PathTest>(oncePerPath)

export async function filesThatMayHold(revision: Revision, texts: readonly string[], among: Among): Promise<string[]> {
  const { paths, values } = await (typeof among === 'function'
    ? filtersIn(revision)(among)
    : summarized(revision, FILTERS, among))
  const probes = texts.map(probeOf)
  const found: string[] = []
  for (let index = 0; index < paths.length; index++) {
    const filter = values[index]
    if (!filter || probes.some((probe) => mayHold(filter, probe))) found.push(paths[index] as string)
  }
  return found
}

export async function filesWithWords(
  revision: Revision,
  phrases: readonly string[],
  among: PathTest,
): Promise<string[]> {
  const { paths, table, held, heldTable, unread } = await tablesIn(revision)(among)
  const found = [...table.filesWith(phrases), ...heldTable.filesWith(phrases).map((index) => held[index] as number)]
  return [...found.sort((a, b) => a - b), ...unread].map((index) => paths[index] as string)
}

const filtersIn = layered(FILTERS, (layers) => layers)

const tableOf = oncePer((all: Summarized<Int32Array>['values']) => new WordTable(all.map((keys) => keys ?? NO_KEYS)))
const NO_KEYS = new Int32Array()

const tablesIn = layered(WORDS, ({ paths, values, held, onDisk }) => ({
  paths,
  held,
  unread: [...values.keys()].filter((index) => !values[index]),
  table: tableOf(onDisk),
  heldTable: tableOf(held.map((index) => values[index])),
}))

interface Summarized<Value> {
  readonly paths: readonly string[]
  readonly values: readonly (Value | undefined)[]
}

interface Layers<Value> extends Summarized<Value> {
  /** The places of the files that an editor holds. */
  readonly held: readonly number[]
  /** The values without theirs. It stays the same list for as long as the editor holds the same files. */
  readonly onDisk: readonly (Value | undefined)[]
}

/** Something made of the summaries of all files that pass a test. A keystroke renews only those of the files that are held. */
function layered<Value, Made>(
  summary: Summary<Value>,
  make: (layers: Layers<Value>) => Made,
): (revision: Revision) => (among: PathTest) => Promise<Made> {
  type Kept = Omit<Layers<Value>, 'values'> & { readonly key: string }
  const keptUnder = oncePer<Snapshot, WeakMap<PathTest, Kept>>(() => new WeakMap())
  return oncePer((revision: Revision) =>
    oncePer(async (among: PathTest) => {
      const { snapshot } = revision
      const { under = snapshot, held: heldPaths = [] } = snapshot instanceof ListedSnapshot ? snapshot : {}
      const key = heldPaths.join('\0')
      let kept = keptUnder(under).get(among)
      if (kept?.key !== key) {
        const { paths, values } = await summarized(revision, summary, among)
        const held = heldPaths.map((path) => paths.indexOf(path)).filter((index) => index !== -1)
        kept = { key, paths, held, onDisk: values.map((value, index) => (held.includes(index) ? undefined : value)) }
        keptUnder(under).set(among, kept)
      }
      const { paths, held, onDisk } = kept
      const renewed = await summarized(
        revision,
        summary,
        held.map((index) => paths[index] as string),
      )
      const values = [...onDisk]
      held.forEach((index, order) => (values[index] = renewed.values[order]))
      return make({ ...kept, values })
    }),
  )
}

async function summarized<Value>(
  revision: Revision,
  summary: Summary<Value>,
  among: Among,
): Promise<Summarized<Value>> {
  const files = await (typeof among === 'function' ? filesPassing(revision, among) : filesAt(revision, among))
  const values = await summariesOf(revision, summary, files, ({ path }) => revision.snapshot.read(path))
  return { paths: files.map(({ path }) => path), values }
}

async function filesPassing({ snapshot }: Revision, test: PathTest): Promise<Entry[]> {
  const passes = remembered(test)
  return (await snapshot.walk('')).filter(({ type, path }) => type === 'file' && passes(path))
}

async function filesAt({ snapshot }: Revision, paths: readonly string[]): Promise<Pick<Entry, 'path' | 'id'>[]> {
  return Promise.all(paths.map(async (path) => (await snapshot.entry(path)) ?? { path }))
}
