import type { Project } from '../core/lint/project.js'
import { buildReport } from '../core/lint/report/build.js'
import type { Report } from '../core/lint/report/types.js'
import { runRules } from '../core/lint/run-rules.js'
import { PRESET_ROWS } from '../rules/presets/all.js'
import { withProject, type OpenOptions } from './open-project.js'
import { scopeOf } from './paths.js'

export interface CheckOptions extends OpenOptions {
  /** Files and folders to report on, from `cwd`. The whole repository if left out. */
  readonly paths?: readonly string[]
  readonly onProgress?: (done: number, total: number) => void
}

/** Checks the repository around a folder. Rejects with a `UserError` if it cannot do its job. */
export function check(options: CheckOptions = {}): Promise<Report> {
  return withProject(options, (project) => checkProject(project, options))
}

// PLACEHOLDER: comparison and baseline
export async function checkProject(project: Project, options: CheckOptions = {}): Promise<Report> {
  const scope = await scopeOf(project, options.paths ?? [], options.cwd)
  const findings = await runRules(project, PRESET_ROWS, {
    covers: (_rule, { path }) => scope.includes(path),
    onProgress: options.onProgress,
  })
  return buildReport(project, findings, scope)
}
