// What git says the index and the working tree hold.
import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import type { Git } from './git.js'
import type { ListedFile } from './listed-snapshot.js'
import { entryOf } from './snapshot.js'

const TRACKED = ['ls-files', '-z', '--stage', '-v']
export const UNTRACKED = ['ls-files', '-z', '--others', '--exclude-standard']

/** `TAG MODE ID STAGE<tab>PATH`, as `ls-files --stage -v` prints it. */
function parseIndexRecord(record: string, onDisk: boolean): ListedFile {
  const tab = record.indexOf('\t')
  const path = record.slice(tab + 1)
  const id = record.slice(9, tab - 2)
  // Nearly every record is of a plain file, and a hook has thousands to go through before any code is optimized.
  if (record.startsWith('100644', 2)) return { path, type: 'file', executable: false, id, onDisk }
  return { ...entryOf(path, record.slice(2, 8)), id, onDisk }
}

async function records(git: Git, args: readonly string[]): Promise<string[]> {
  return (await git.output(args)).split('\0').slice(0, -1)
}

export async function listIndex(git: Git): Promise<Map<string, ListedFile>> {
  const files = new Map<string, ListedFile>()
  for (const record of await records(git, TRACKED)) {
    const file = parseIndexRecord(record, false)
    // Of the stages of a conflict, "ours" stands.
    if (!files.has(file.path) || record[record.indexOf('\t') - 1] === '2') files.set(file.path, file)
  }
  return files
}

/** The paths that `git add -N` has put into the index as empty files, which no commit gets. */
export function intendedPaths(git: Git): Promise<string[]> {
  return records(git, ['diff-files', '-z', '--name-only', '--diff-filter=A'])
}

export async function listWorktree(git: Git): Promise<Map<string, ListedFile>> {
  const [touched, untracked, tracked] = await Promise.all([
    records(git, ['diff-files', '-z', '--name-only', '--ignore-submodules']),
    records(git, UNTRACKED),
    records(git, TRACKED),
  ])
  const files = new Map<string, ListedFile>()
  const unhashed = new Set(touched)
  for (const path of untracked) {
    const nested = path.endsWith('/') && path.slice(0, -1)
    if (nested) files.set(nested, { ...entryOf(nested, '160000'), id: undefined, onDisk: true })
    else unhashed.add(path)
  }
  for (const record of tracked) {
    // A sparse checkout leaves a file out of the folder, but it is still part of the repository.
    const tag = record[0]
    const isSparse = tag === 'S' || tag === 's'
    const file = parseIndexRecord(record, !isSparse)
    files.set(file.path, file)
    // Git does not look at files marked skip-worktree or assume-unchanged, so their ids may be stale.
    if (tag !== 'H' && file.type !== 'submodule') unhashed.add(file.path)
  }
  const onDisk = new Map(Array.from(unhashed, (path) => [path, fileOnDisk(git.root, path)]))
  const hasOtherMode = [...onDisk].some(
    ([path, file]) => file && files.has(path) && files.get(path)?.executable !== file.executable,
  )
  const trustsModes = !hasOtherMode || (await git.setting('core.fileMode', 'bool')) !== 'false'
  for (const [path, file] of onDisk) {
    const indexed = files.get(path)
    // With core.fileMode off, git goes by the index and not by the disk.
    const executable = indexed && file?.type === 'file' && !trustsModes ? indexed.executable : file?.executable
    if (file) files.set(path, { ...file, executable: executable ?? false, indexId: indexed?.id })
    else if (files.get(path)?.onDisk) files.delete(path)
  }
  return files
}

/** The file or link at this path, unless the way to it leads through a link. */
export function fileOnDisk(root: string, path: string): ListedFile | undefined {
  try {
    for (let slash = path.indexOf('/'); slash !== -1; slash = path.indexOf('/', slash + 1)) {
      if (!lstatSync(join(root, path.slice(0, slash))).isDirectory()) return undefined
    }
    const stat = lstatSync(join(root, path))
    if (!stat.isFile() && !stat.isSymbolicLink()) return undefined
    const mode = stat.isSymbolicLink() ? '120000' : stat.mode & 0o100 ? '100755' : '100644'
    return { ...entryOf(path, mode), id: undefined, onDisk: true, isUnhashed: true }
  } catch {
    return undefined
  }
}
