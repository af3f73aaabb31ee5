import type { CommitSummary } from '../../repo/history.js'
import type { Project } from '../project.js'

export interface Freshness {
  /** `unverifiable`: none of its checks can be evaluated. */
  readonly state: 'fresh' | 'changed' | 'broken' | 'overdue' | 'unverifiable'
  /** Its latest "verified" stamp. */
  readonly stamp?: { readonly date: string; readonly line: number; readonly commit?: string }
  readonly ageDays?: number
  /** How many commits since the stamp touched what its checks read, and the latest few. */
  readonly commitsSince?: { readonly count: number; readonly latest: readonly CommitSummary[] }
}

// PLACEHOLDER
export function freshnessOf(project: Project, path: string): Promise<Freshness | undefined> {
  return Promise.resolve(project && path ? undefined : undefined)
}
