import type { Project } from '../project.js'

// PLACEHOLDER
export interface ProbeReport {
  readonly path: string
}

export function reportProbes(project: Project, paths: readonly string[]): Promise<ProbeReport[]> {
  return Promise.resolve(project && paths ? [] : [])
}
