import { reversed } from '../../query/difference.js'
import type { Revision } from '../../query/revision.js'
import { ChangeSet } from '../../repo/changes.js'
import { changesBetweenTips } from '../../repo/commits-between.js'
import { tipsOf } from '../../repo/history.js'
import type { ListedSnapshot } from '../../repo/listed-snapshot.js'
import { intendedPaths } from '../../repo/listings.js'
import type { Repository } from '../../repo/repository.js'
import { Project, type Comparison, type Settings } from '../project.js'

/** The files of a run, and how they differ from each commit that they are held against. */
export interface Listed {
  readonly snapshot: ListedSnapshot
  /** None for a full run, and several for the index of a merge in progress. */
  readonly changes: readonly ChangeSet[]
}

/** The ids of an empty file, under SHA-1 and SHA-256. */
const EMPTY_FILE =
  /^(e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813)$/

/** What a commit made now would hold, against the parents that it would have. */
export async function stagedSides(repository: Repository): Promise<Listed> {
  const git = repository.requireGit('--staged')
  const list = async (without?: readonly string[]): Promise<Listed> => {
    const index = repository.index(without)
    const differences = [git.head, ...git.mergeHeads()].map((parent) => ChangeSet.between(git, parent, index, true))
    const [snapshot, ...changes] = await Promise.all([index, ...differences])
    return { snapshot, changes }
  }
  const sides = await list()
  return sides.changes[0]?.all().some(({ after }) => EMPTY_FILE.test(after ?? ''))
    ? list(await intendedPaths(git))
    : sides
}

/** The working tree, against its merge base with a ref if there is one. */
export async function sidesSince(
  repository: Repository,
  files: Promise<ListedSnapshot>,
  ref?: string,
): Promise<Listed> {
  const compare = async (since: string): Promise<ChangeSet> => {
    const git = repository.requireGit('--since')
    const { mergeBaseWith } = await import('../../repo/merge-base.js')
    return ChangeSet.between(git, await mergeBaseWith(git, since), files)
  }
  const [snapshot, ...changes] = await Promise.all([files, ...(ref === undefined ? [] : [compare(ref)])])
  return { snapshot, changes }
}

export async function comparisonOf(
  revision: Revision<Settings>,
  [changes, ...others]: readonly ChangeSet[],
): Promise<Comparison | undefined> {
  const { repository } = revision.environment
  if (!changes || !repository.git) return undefined
  const next = await comparisonOf(revision, others)
  if (changes.base === undefined) return { base: undefined, changes, isEdited: () => true, next }
  const commits = await changesBetweenTips(repository, [changes.base], tipsOf(repository, revision.snapshot))
  const committed = commits && new Set(commits.map(({ path }) => path))
  return {
    base: new Project(revision.beside(repository.at(changes.base), { files: changes.all().map(reversed), commits })),
    changes,
    isEdited: (path) => changes.byPath.has(path) || (committed?.has(path) ?? true),
    next,
  }
}
