import type { Project } from '../project.js'

// PLACEHOLDER
export interface AdrReport {
  readonly path: string
}

export function reportAdrs(project: Project, paths: readonly string[]): Promise<AdrReport[]> {
  return Promise.resolve(project && paths ? [] : [])
}
