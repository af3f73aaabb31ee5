import { memo, oncePer } from '../../memo.js'
import type { Commit } from '../../repo/commit-log.js'
import { History } from '../../repo/history.js'
import { isWithin } from '../../repo/paths.js'
import { whereaboutsOf, type Whereabouts } from '../../repo/whereabouts.js'
import type { EvidenceContext } from '../context.js'

/** Where a path went that `origin` had, even if it came and went within a branch, which no merge shows. */
export function departureOf(context: EvidenceContext, path: string, origin: Commit): Promise<Whereabouts | undefined> {
  return memo(onMainLine(context), path, () => whereaboutsOf(context.history, context.snapshot, path)).then(
    (found) => found ?? departureOnBranch(context, path, origin),
  )
}

const onMainLine = oncePer<EvidenceContext, Map<string, Promise<Whereabouts | undefined>>>(() => new Map())

async function departureOnBranch(
  context: EvidenceContext,
  path: string,
  origin: Commit,
): Promise<Whereabouts | undefined> {
  const { repository, history, snapshot } = context
  const commit = await removalSince(history, path, origin)
  if (!commit) return undefined
  const then = repository.at(commit.id)
  const onBranch = await whereaboutsOf(new History(repository, then), then, path)
  const next = onBranch?.renamedTo
  if (!onBranch || next === undefined || (await snapshot.entry(next))) return onBranch
  return { leftIn: onBranch.leftIn, renamedTo: (await whereaboutsOf(history, snapshot, next))?.renamedTo }
}

async function removalSince(history: History, path: string, origin: Commit): Promise<Commit | undefined> {
  const ids = new Set(history.tips)
  for (const id of ids) {
    const commit = await history.commit(id)
    if (!commit || commit.time < origin.time) continue
    for (const change of commit.changes.values())
      if (change.type === 'deleted' && isWithin(path, change.path)) return commit
    for (const parent of commit.parents) ids.add(parent)
  }
  return undefined
}
