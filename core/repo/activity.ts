// What has been done to a working tree, told without listing it or reading a file.
import { lstatSync } from 'node:fs'
import { join } from 'node:path'
import { unlessRefused } from '../errors.js'
import { OF_SUBMODULE, RAW_DIFF } from './changes.js'
import type { Git } from './git.js'
import { UNTRACKED } from './listings.js'

/** How far back the reflog is searched for a commit. */
const MOST_MOVES = 100

/**
 * The files that may differ from HEAD, each with a stamp that changes whenever it is written. A comparison with HEAD
 * that follows need not go through the folders again.
 */
export async function touchedFiles(git: Git): Promise<Record<string, string>> {
  const listings = await Promise.all([
    git.head ? git.outputAhead([...RAW_DIFF, git.head, '--']).then(filesInDiff) : git.output(['ls-files', '-z']),
    git.outputAhead(UNTRACKED),
  ])
  const stampOf = (path: string): string => {
    const stat = unlessRefused(() => lstatSync(join(git.root, path)))
    return stat ? `${stat.ino} ${stat.size} ${stat.mtimeMs} ${stat.ctimeMs}` : 'gone'
  }
  const paths = listings.join('').split('\0').slice(0, -1)
  return Object.fromEntries(paths.map((path) => [path, stampOf(path)]))
}

/** Each path with its NUL, but for those of submodules. */
function filesInDiff(raw: string): string {
  return raw.replace(/(:[^\0]+)\0([^\0]+\0)/g, (_, record: string, path: string) =>
    OF_SUBMODULE.test(record) ? '' : path,
  )
}

/** Whether HEAD came from an earlier commit by commits made here alone, and by no pull, merge, reset or switch. */
export async function hasOnlyCommittedSince(git: Git, earlier: string | undefined): Promise<boolean> {
  const { stdout } = await git.run(['log', '--walk-reflogs', `-${MOST_MOVES}`, '--format=%H %gs', 'HEAD', '--'])
  const moves = stdout.toString().split('\n').filter(Boolean)
  const count = earlier === undefined ? moves.length : moves.findIndex((move) => move.startsWith(earlier))
  const since = moves.slice(0, Math.max(count, 0))
  // A switch to a new branch stays on its commit.
  const isOwn = (move: string, index: number): boolean =>
    /^\w+ commit( \((initial|amend)\))?:/.test(move) || move.split(' ')[0] === moves[index + 1]?.split(' ')[0]
  return since.length > 0 && since.every(isOwn)
}
