import type { Project } from '../project.js'

// PLACEHOLDER
export interface RootCauseReport {
  readonly path: string
}

export function reportRootCauses(project: Project, paths: readonly string[]): Promise<RootCauseReport[]> {
  return Promise.resolve(project && paths ? [] : [])
}
