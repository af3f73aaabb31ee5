import { memo, once, oncePer } from '../memo.js'
import type { Git } from './git.js'
import type { ListedSnapshot } from './listed-snapshot.js'
import { entryOf, type Entry } from './snapshot.js'

/** What happened to one file. `retyped` is a change of mode: to or from a link, or of the executable bit. */
export interface Change {
  readonly path: string
  readonly type: 'added' | 'deleted' | 'modified' | 'retyped'
  /** Content ids. */
  readonly before: string | undefined
  readonly after: string | undefined
}

export const OF_SUBMODULE = /^:(\d+ )?160000 /

/** One record of git's raw diff format: `:MODE MODE ID ID STATUS`, and the path that follows it. */
export function parseRawChange(record: string, path: string): Change {
  const idLength = (record.length - 18) / 2
  const before = record.slice(15, 15 + idLength)
  const after = record.slice(16 + idLength, -2)
  if (record.endsWith('A')) return { path, type: 'added', before: undefined, after }
  if (record.endsWith('D')) return { path, type: 'deleted', before, after: undefined }
  return { path, type: record.startsWith(record.slice(1, 7), 8) ? 'modified' : 'retyped', before, after }
}

/** The renames that git finds for a diff command, from old path to new. A clone that lacks content gets the exact ones. */
export async function detectRenames(
  git: Git,
  diff: readonly string[],
  changes: Iterable<Change>,
): Promise<ReadonlyMap<string, string>> {
  const all = [...changes]
  const added = all.filter((change) => change.type === 'added')
  const deleted = all.filter((change) => change.type === 'deleted')
  const renames = new Map<string, string>()
  if (added.length === 0 || deleted.length === 0) return renames
  const [command = '', ...operands] = diff
  const { stdout } = await git.run([
    command,
    '-r',
    '-z',
    '-M',
    '-l5000',
    '--diff-filter=R',
    '--name-status',
    ...operands,
  ])
  const fields = stdout.toString().split('\0')
  for (let index = 0; index + 2 < fields.length; index += 3)
    renames.set(fields[index + 1] ?? '', fields[index + 2] ?? '')
  // Git does not see files that are untracked. One copy of the same content is a rename all the same.
  const taken = new Set(renames.values())
  const onlyWith = new Map<string | undefined, string | null>()
  for (const { path, after } of added) if (!taken.has(path)) onlyWith.set(after, onlyWith.has(after) ? null : path)
  for (const { path, before } of deleted) {
    const target = onlyWith.get(before)
    if (target && !renames.has(path)) renames.set(path, target)
  }
  return renames
}

export const RAW_DIFF = ['diff-index', '-z', '--raw', '--no-abbrev', '--no-renames', '--ignore-submodules=dirty']

/** By base. Git does not see an editor's buffers, so it is asked once for all that lie over one listing. */
const diffsOf = oncePer<ListedSnapshot, Map<string, Promise<string>>>(() => new Map())

/** How the index or the working tree differs from a commit. */
export class ChangeSet {
  private constructor(
    /** Undefined before the first commit. */
    readonly base: string | undefined,
    readonly byPath: ReadonlyMap<string, Change>,
    /** From old path to new. */
    readonly renames: () => Promise<ReadonlyMap<string, string>>,
  ) {}

  /** Git works out the differences while the snapshot is still being listed. */
  static async between(
    git: Git,
    base: string | undefined,
    listed: ListedSnapshot | Promise<ListedSnapshot>,
    isIndex = 'kind' in listed && listed.kind === 'index',
  ): Promise<ChangeSet> {
    const operands = [...(isIndex ? ['--cached'] : []), base ?? '', '--']
    const ask = (): Promise<string> => git.output([...RAW_DIFF, ...operands])
    const under = 'kind' in listed ? listed.under : undefined
    const [snapshot, raw] = await Promise.all([listed, base && (under ? memo(diffsOf(under), base, ask) : ask())])
    const changes = await differences(snapshot, raw)
    const diff = ['diff-index', ...operands]
    return new ChangeSet(
      base,
      new Map(changes.map((change) => [change.path, change])),
      once(() => detectRenames(git, diff, changes)),
    )
  }

  readonly all = once((): readonly Change[] => [...this.byPath.values()])

  /** The path that a file had in the base commit, or undefined if it is new. */
  async formerPath(path: string): Promise<string | undefined> {
    if (this.byPath.get(path)?.type !== 'added') return path
    return [...(await this.renames())].find(([, target]) => target === path)?.[0]
  }
}

/** @param raw what `diff-index` printed. Undefined before the first commit. */
async function differences(snapshot: ListedSnapshot, raw: string | undefined): Promise<Change[]> {
  const listed = new Map<string, Pick<Change, 'before' | 'type'>>()
  // Git does not look at untracked files, at those marked assume-unchanged or at an editor's buffers.
  for (const { path, indexId, isUnhashed } of snapshot.files.values()) {
    if (raw === undefined || isUnhashed)
      listed.set(path, { type: 'modified', before: raw === undefined ? raw : indexId })
  }
  const fields = raw?.split('\0') ?? []
  const submodules: Change[] = []
  for (let index = 0; index + 1 < fields.length; index += 2) {
    const [record = '', path = ''] = [fields[index], fields[index + 1]]
    const change = parseRawChange(record, path)
    if (!OF_SUBMODULE.test(record))
      listed.set(path, hasOtherMode(record, snapshot.files.get(path)) ? { ...change, type: 'retyped' } : change)
    else if (change.type !== 'modified') submodules.push(change)
  }
  // Git gives no id for a file on disk, and lists one that was merely touched.
  const changes = await Promise.all(
    Array.from(listed, async ([path, { before, type }]): Promise<Change[]> => {
      const after = await snapshot.contentId(path)
      if (before === after && type !== 'retyped') return []
      if (before === undefined || after === undefined)
        return [{ path, type: after ? 'added' : 'deleted', before, after }]
      return [{ path, type: type === 'retyped' ? type : 'modified', before, after }]
    }),
  )
  return [...changes.flat(), ...submodules]
}

/** Git calls a file deleted once it is untracked, whatever mode it has on disk. */
function hasOtherMode(record: string, file: Entry | undefined): boolean {
  if (!file || !record.endsWith('D')) return false
  const { type, executable } = entryOf(file.path, record.slice(1, 7))
  return type !== file.type || executable !== file.executable
}
