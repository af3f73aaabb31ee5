// Which files once held a word. Reading every version that a long history has would take minutes, so there a sample
// is read: all that is recent, and ever less of what is older.
import { UnreadableError } from '../errors.js'
import { memo, oncePer, oncePerPath } from '../memo.js'
import type { Commit } from '../repo/commit.js'
import type { Content } from '../repo/content.js'
import type { Repository } from '../repo/repository.js'
import type { Revision } from './revision.js'
import { WORDS, summariesOf } from './summaries.js'
import type { View } from './view.js'
import { isWanted, keysIn, wantedFor } from './word-keys.js'
import { WordTable } from './word-table.js'

/** A version of a file that the snapshot no longer has. */
export interface FormerFile {
  readonly path: string
  /** Of its content. */
  readonly id: string
  /** The last commit on the main line that had it. */
  readonly commit: Commit
  read(): Promise<Content>
}

interface Version extends Omit<FormerFile, 'read'> {
  /** True if the last commit has it, so that it is a former one only once the file is edited. */
  readonly isLatest: boolean
  /** The least density of sampling that takes it in. */
  readonly density: number
  /** Of its words and those of its path, once it has been read. */
  keys?: Int32Array
}

export type Among = (path: string) => boolean

const MOST_VERSIONS = 1500
/** At this density a text is sure to be found if it was there for as long as it has been gone. */
const LEAST_DENSITY = 3
/** Files that are likely to have held a text are searched more closely, up to so many versions. */
const CLOSE = { density: 16, versions: 150 }
/** Kept apart, so that a run which asks nothing of history need not load them. */
const FORMER_WORDS = { ...WORDS, name: 'former-words' }

interface Sample {
  readonly versions: readonly Required<Version>[]
  readonly table: WordTable
  /** By path, what a close search adds. */
  readonly spare: ReadonlyMap<string, readonly Version[]>
}

interface Lineage {
  readonly versions: Promise<Version[]>
  /** The last sample, and the edited files that it was drawn for. */
  last?: { readonly edited: string; readonly sample: Promise<Sample> }
}

/** A repository stays on one commit, while its files may be edited many times. */
const lineagesOf = oncePer<Repository, Map<Among, Map<string, Lineage>>>(() => new Map())
const samplesOf = oncePer<Revision, Map<Among, Promise<Sample>>>(() => new Map())

/**
 * The sampled versions that may have one of the phrases, in their content or their path.
 * @param among stays the same function from call to call
 */
export async function formerFiles(
  view: View,
  phrases: readonly string[],
  among: Among,
  isLikely?: Among,
): Promise<readonly FormerFile[]> {
  if (view.history.tips.length === 0) return []
  const { versions, table, spare } = await memo(samplesOf(view.revision), among, () => sampleIn(view, among))
  const found = table.filesWith(phrases).map((index) => versions[index] as Version)
  const likely = isLikely ? [...spare.keys()].filter(isLikely).flatMap((path) => spare.get(path) ?? []) : []
  const closest = await withWords(view.revision, likely.sort((a, b) => a.density - b.density).slice(0, CLOSE.versions))
  const wanted = phrases.flatMap(wantedFor)
  const more = closest.filter(({ keys }) => isWanted(keys, wanted))
  return [...found, ...more].map(({ path, commit, id }) => ({
    id,
    path,
    commit,
    read: () => view.revision.load(path, id),
  }))
}

async function sampleIn(view: View, among: Among): Promise<Sample> {
  const { revision, history } = view
  const byTips = memo(lineagesOf(revision.environment.repository), among, () => new Map<string, Lineage>())
  const lineage: Lineage = memo(byTips, history.tips.join(), () => ({ versions: versionsOf(view, among) }))
  const versions = await lineage.versions
  const edited = new Set<Version>()
  for (const one of versions)
    if (one.isLatest && one.id !== (await revision.snapshot.contentId(one.path))) edited.add(one)
  const key = Array.from(edited, ({ path }) => path).join('\0')
  if (lineage.last?.edited !== key) {
    const former = versions.filter((one) => !one.isLatest || edited.has(one))
    const sample = withWords(revision, sampleOf(former)).then((kept) => ({
      versions: kept,
      table: new WordTable(kept.map(({ keys }) => keys)),
      spare: spareOf(former, new Set(kept)),
    }))
    lineage.last = { edited: key, sample }
  }
  return lineage.last.sample
}

function spareOf(versions: readonly Version[], kept: ReadonlySet<Version>): Map<string, Version[]> {
  const spare = new Map<string, Version[]>()
  for (const one of versions)
    if (one.density < CLOSE.density && !kept.has(one)) memo(spare, one.path, () => []).push(one)
  return spare
}

async function versionsOf({ history }: View, among: Among): Promise<Version[]> {
  const line = await history.mainLine(() => true)
  const close = versionsBelow(CLOSE.density, line, among)
  // In a long history these fill the sample, and an edit only adds to them.
  const isEnough = close.filter(({ isLatest }) => !isLatest).length > MOST_VERSIONS
  return (isEnough ? close : versionsBelow(Infinity, line, among)).sort((a, b) => b.commit.time - a.commit.time)
}

function versionsBelow(mostDensity: number, line: readonly Commit[], among: Among): Version[] {
  const versions: Version[] = []
  /** `lastHad` is the age of the latest commit that has the version which comes next. */
  const fileAt = oncePerPath((path) => (among(path) ? { lastHad: 0 } : null))
  line.forEach((commit, age) => {
    commit.paths.forEach((path, index) => {
      const file = fileAt(path)
      if (!file) return
      const { lastHad } = file
      file.lastHad = age + 1
      const density = densityOf(lastHad, age, line.length)
      const id = density < mostDensity ? commit.changeAt(index).after : undefined
      if (id !== undefined)
        versions.push({ path, id, isLatest: lastHad === 0, commit: line[lastHad] as Commit, density })
    })
  })
  return versions
}

/**
 * Commits are numbered from the first, and one whose number is a multiple of 2^k stays in the sample until it is
 * density × 2^k commits old. So a new commit never brings an old one back in.
 */
function densityOf(leastAge: number, mostAge: number, count: number): number {
  let least = Infinity
  for (let step = 1; step <= count; step *= 2) {
    const age = leastAge + ((count - leastAge) % step)
    if (age > mostAge) break
    least = Math.min(least, age / step)
  }
  return least
}

function sampleOf(versions: readonly Version[]): Version[] {
  const firstLeftOut = new Float64Array(versions.map(({ density }) => density)).sort()[MOST_VERSIONS] ?? Infinity
  return versions.filter(({ density }) => density < Math.max(LEAST_DENSITY, firstLeftOut))
}

/** Rejects if the clone lacks most of them, since "it was never there" would then be a guess. */
async function withWords(revision: Revision, versions: Version[]): Promise<Required<Version>[]> {
  const unread = versions.filter(({ keys }) => !keys)
  const words =
    unread.length > 0
      ? await summariesOf(revision, FORMER_WORDS, unread, ({ path, id }) => revision.load(path, id))
      : []
  unread.forEach((version, index) => {
    const [own, named] = [words[index], keysIn(Buffer.from(version.path))]
    if (!own) return
    version.keys = new Int32Array(own.length + named.length)
    version.keys.set(own)
    version.keys.set(named, own.length)
  })
  const read = versions.filter((version): version is Required<Version> => version.keys !== undefined)
  if (read.length * 2 < versions.length)
    throw new UnreadableError(unread[0]?.path ?? '', 'has versions that this clone lacks')
  return read
}
