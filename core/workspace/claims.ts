// The claims that a run judges: all that were asked for, or under --staged and --since those that the changes reach.
import { readerOf } from '../claims/extraction.js'
import { verdictAt, verdictsOf, verdictsOn, type DocumentVerdicts } from '../claims/judge.js'
import type { ClaimKind } from '../claims/kind.js'
import { reachedClaims } from '../claims/reach.js'
import { isFailing } from '../claims/status.js'
import { memo, oncePer } from '../memo.js'
import type { Project } from './project.js'

type Reached = Awaited<ReturnType<typeof reachedClaims>>

const reachedByKind = oncePer<Project, Map<ClaimKind, Promise<Reached>>>(() => new Map())

/** Undefined unless the run is a comparison. */
export function reachedIn(project: Project, kind: ClaimKind): Promise<Reached> | undefined {
  const { comparison } = project
  const find = (): Promise<Reached> =>
    reachedClaims({ ...(comparison as NonNullable<typeof comparison>), view: project }, kind, (path) =>
      project.includes(path),
    )
  return comparison && memo(reachedByKind(project), kind, find)
}

/** By path. Where a change makes one claim fail, all of its document are judged, to be held against the older side. */
export async function verdictsIn(
  project: Project,
  kind: ClaimKind,
  isWanted: (path: string) => boolean,
): Promise<Map<string, DocumentVerdicts>> {
  const all = await project.documents.pathsOf(readerOf(kind))
  const reached = all.some(isWanted) ? await reachedIn(project, kind) : undefined
  const paths: string[] = []
  for (const path of all.filter(isWanted)) {
    const indexes = reached ? reached.get(path) : 'all'
    const judged =
      typeof indexes === 'object'
        ? await Promise.all(indexes.map((index) => verdictAt(project, kind, path, index)))
        : []
    if (indexes === 'all' || judged.some(({ status }) => isFailing(status))) paths.push(path)
  }
  if (paths.length === all.length && paths.length > 0) return new Map(await verdictsOf(project, kind))
  return new Map(await Promise.all(paths.map(async (path) => [path, await verdictsOn(project, kind, path)] as const)))
}
