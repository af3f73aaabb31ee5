import type { Suppression } from '../../core/documents/suppressions/model.js'
import { settingOf, type PresetRow } from '../../core/lint/config/rule-settings.js'
import type { Project } from '../../core/lint/project.js'
import { modelsFor } from '../../core/lint/rule.js'
import { runRule } from '../../core/lint/run-rules.js'
import { usesIn } from '../../core/lint/suppress.js'

/** The rules that say less where history is missing. */
const NEEDS_HISTORY = /^(provenance-|citation-stale|progress-expectation-edited|adr-status-cited|spec-stuck)/

/** False only if it is certain that the suppression hides nothing from this rule. */
export async function mayHide(
  suppression: Suppression,
  row: PresetRow,
  project: Project,
  path: string,
): Promise<boolean> {
  const { rule } = row
  const { level, options } = settingOf(row, project.config, path)
  if (level === 'off' && suppression.rules.length > 0) return true
  const models = await modelsFor(rule, project)
  if (!models.has(path)) return false
  if (NEEDS_HISTORY.test(rule.id) && (project.repository.git?.isShallow ?? true)) return true

  // A narrowed run or a remark pipeline may have left the rule out, and a comment that names none may be for one that is off.
  const uses = usesIn(project, path)
  if (!uses.has(rule.id)) await runRule(rule, { model: models.get(path), path, project, options })
  return uses.get(rule.id)?.has(suppression) ?? false
}
