// When claims and checks were false, as commits have it: an edit that is not committed neither breaks nor mends here.
import { withBlame } from '../../core/claims/judge.js'
import { brokenIntervals } from '../../core/claims/command/timeline.js'
import { query } from '../../core/query/query.js'
import type { CommitSummary } from '../../core/repo/history.js'
import { verdictsIn } from '../../core/workspace/claims.js'
import { comparisonOf } from '../../core/workspace/compare/sides.js'
import { Project } from '../../core/workspace/project.js'
import { kindsFor } from '../../core/workspace/report/claims.js'

export interface Break {
  readonly from: CommitSummary
  /** The commit that mended it. Undefined if it is still false. */
  readonly until?: CommitSummary
}

export interface Breaks {
  /** Only those that are still stale, since a claim that holds is not traced through history. */
  readonly claims: readonly Break[]
  readonly checks: readonly Break[]
}

export async function breaksOf(project: Project): Promise<Breaks> {
  return project.commit ? breaksUpTo(project, project.commit) : { claims: [], checks: [] }
}

/** The commit alone decides the answer, so it is worked out through views whose reads are not recorded. */
const breaksUpTo = query<Project, [commit: string], Breaks>('breaks', async ({ revision }) => {
  const present = new Project(revision)
  // Only the working tree's answers are kept. The commit shares all of those that no uncommitted change reaches.
  const ofPresent = await breaksIn(present)
  const changes = await present.history.uncommitted()
  const committed = changes?.byPath.size ? (await comparisonOf(revision, [changes]))?.base : undefined
  return committed ? breaksIn(committed) : ofPresent
})

async function breaksIn(project: Project): Promise<Breaks> {
  const claims: Break[] = []
  for (const kind of kindsFor(project, '')) {
    const verdicts = await verdictsIn(project, kind, (path) => kindsFor(project, path).includes(kind))
    for (const [path, { failing }] of verdicts)
      for (const { failure } of await Promise.all(failing.map((judged) => withBlame(project, kind, path, judged))))
        if (typeof failure?.turn === 'object') claims.push({ from: failure.turn })
  }
  return { claims, checks: await brokenIntervals(project) }
}
