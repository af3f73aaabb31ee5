import type { Project } from '../project.js'

// PLACEHOLDER
export interface LogReport {
  readonly path: string
}

export function reportLogs(project: Project, paths: readonly string[]): Promise<LogReport[]> {
  return Promise.resolve(project && paths ? [] : [])
}
