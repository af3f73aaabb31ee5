import type { Project } from '../project.js'

// PLACEHOLDER
export interface SpecReport {
  readonly path: string
}

export function reportSpecs(project: Project, paths: readonly string[]): Promise<SpecReport[]> {
  return Promise.resolve(project && paths ? [] : [])
}
