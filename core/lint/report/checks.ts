import type { Status } from '../../evidence/status.js'
import type { CommitSummary } from '../../repo/history.js'
import type { Project } from '../project.js'

/** What a check gave at some time. */
export interface CheckOutput {
  /** The first lines, each cut to a readable length. */
  readonly lines: readonly string[]
  readonly total: number
}

export interface CheckReport {
  readonly path: string
  /** Where the command starts. */
  readonly line: number
  readonly column: number
  readonly endLine: number
  readonly command: string
  readonly claim: string
  readonly status: Status
  /** For every status but `holds`. */
  readonly reason?: string
  /** Further lines of evidence: the commit, the lines that went, where they are now. */
  readonly details?: readonly string[]
  /** The step of judging that decided, from 1 to 8. */
  readonly step: number
  /** How its expectation was read, such as "expect 2". */
  readonly expectation?: string
  /** How many lines the command prints, when it was evaluated. */
  readonly outputLines?: number
  /** The commit since which its command and claim are unchanged, when history was looked at and shows one. */
  readonly origin?: CommitSummary
  /** The full id of the commit that broke it, when history shows it. */
  readonly brokenBy?: string
  /** What broke or changed it. */
  readonly turnedBy?: CommitSummary | 'uncommitted'
  /** For a check that broke or changed: what it gave before. */
  readonly before?: CheckOutput
  readonly now?: CheckOutput
  /** The files that it reads, and the folders that it searches or lists, which end in `/`. The root is `/`. */
  readonly dependsOn: readonly string[]
}

// PLACEHOLDER
export function reportChecks(project: Project, paths: readonly string[]): Promise<CheckReport[]> {
  return Promise.resolve(project && paths ? [] : [])
}
