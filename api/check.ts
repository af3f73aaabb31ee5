import { reportedFindings } from '../core/lint/compare/introduced.js'
import type { Project } from '../core/lint/project.js'
import { buildReport } from '../core/lint/report/build.js'
import type { Report } from '../core/lint/report/types.js'
import { PRESET_ROWS } from '../rules/presets/all.js'
import { withProject, type OpenOptions } from './open-project.js'
import { scopeOf } from './paths.js'

export interface CheckOptions extends OpenOptions {
  /** Files and folders to report on, from `cwd`. The whole repository if left out. */
  readonly paths?: readonly string[]
  /** False to report findings that the baseline holds as any others. */
  readonly baseline?: boolean
  readonly onProgress?: (done: number, total: number) => void
}

/** Checks the repository around a folder. Rejects with a `UserError` if it cannot do its job. */
export function check(options: CheckOptions = {}): Promise<Report> {
  return withProject(options, (project) => checkProject(project, options))
}

export async function checkProject(project: Project, options: CheckOptions = {}): Promise<Report> {
  const scope = await scopeOf(project, options.paths ?? [], options.cwd)
  const findings = await reportedFindings(project, PRESET_ROWS, { ...scope, onProgress: options.onProgress })
  return buildReport(project, findings, scope)
}
