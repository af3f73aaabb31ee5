// What the commits did that came or went between two states of a repository.
import { unlessUnreadable } from '../errors.js'
import { parseRawChange, type Change } from './changes.js'
import { LOG_FLAGS } from './commit-log.js'
import { HEADER } from './commit.js'
import type { Git } from './git.js'
import type { Repository } from './repository.js'

/** Past this many commits, what they did is not worth going through. */
const MOST_COMMITS_APART = 300

/** Of the commits that lie behind only one of two sets of tips. Undefined if they are too many, or gone. */
export async function changesBetweenTips(
  repository: Repository,
  older: readonly string[],
  newer: readonly string[],
): Promise<Change[] | undefined> {
  if (older.join() === newer.join()) return []
  const { git, trees } = repository
  if (!git || !trees) return undefined
  // A hook mostly runs one commit after the last one did, and is spared a process.
  const [[parent = ''], [tip = '']] = [older, newer]
  if (older.length === 1 && newer.length === 1 && (await parentsOf(git, tip)) === parent)
    return trees.changesBetween(`${parent}^{tree}`, `${tip}^{tree}`).catch(unlessUnreadable(undefined))
  const ranges = older.flatMap((one) => newer.map((other) => `${one}...${other}`))
  return loggedChanges(git, ranges.length > 0 ? ranges : [...older, ...newer])
}

async function parentsOf(git: Git, commit: string): Promise<string | undefined> {
  const header = (await git.objects.read(commit))?.data.toString('latin1').split('\nauthor ')[0]
  return header?.split('\nparent ').slice(1).join()
}

async function loggedChanges(git: Git, ranges: readonly string[]): Promise<Change[] | undefined> {
  const flags = [...LOG_FLAGS, '--ignore-submodules', '--format=%x01', `-${MOST_COMMITS_APART}`]
  const { exitCode, stdout } = await git.run(['log', ...flags, ...ranges, '--'])
  const fields = stdout.toString().split('\0')
  if (exitCode !== 0 || fields.filter((field) => field === HEADER).length >= MOST_COMMITS_APART) return undefined
  const records = fields.filter((field) => field !== HEADER && field !== '')
  return records.flatMap((path, index) =>
    index % 2 ? parseRawChange(records[index - 1]?.trimStart() ?? '', path) : [],
  )
}
