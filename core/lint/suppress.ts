import type { Project } from './project.js'
import type { Problem } from './rule.js'

// PLACEHOLDER
export function withoutSuppressed(
  project: Project,
  path: string,
  ruleId: string,
  problems: readonly Problem[],
): Promise<readonly Problem[]> {
  return Promise.resolve(project && path && ruleId ? problems : [])
}
