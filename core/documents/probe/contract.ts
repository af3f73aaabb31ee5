import type { Point } from '../../markdown/tree.js'
import { parseYaml, type YamlProblem } from '../yaml/parse.js'
import { overclaimsOf } from './honesty.js'
import type { Contract } from './model.js'
import { isFromLaterVersion, shapeProblems } from './shape.js'
import { NOTHING_SAID, statementOf } from './statement.js'
import { isMap } from './values.js'

/** YAML that may be a contract. */
export interface Candidate {
  readonly text: string
  /** Where its text starts in the document. */
  readonly start: Point
  /** True if it is a contract whatever it holds. */
  readonly isDeclared: boolean
}

/** Undefined for YAML of another kind, and for a template. */
export async function contractOf({ text, start, isDeclared }: Candidate): Promise<Contract | undefined> {
  if (!isDeclared && isTemplate(text)) return undefined
  const data = await parseYaml(text, start.line)
  const has = (key: string): boolean =>
    data.problem ? new RegExp(`^(  ")?${key}"?:`, 'm').test(text) : isMap(data.value) && key in data.value
  if (!isDeclared && !(has('break_point') && (has('failure_chain') || has('probe_decision')))) return undefined

  const { default: validate } = await import('#validators/probe')
  const says = isFromLaterVersion(data.value) ? NOTHING_SAID : statementOf(data.value, text)
  const placed = ({ line, column }: Point): Point => ({ line, column: column + start.column - 1 })
  // Several fences of one document are told apart by what they probe.
  const owner = !isDeclared && says.breakPoint ? ` of the probe of ${says.breakPoint.file}` : ''
  const owned = ({ at, message, subject }: YamlProblem): YamlProblem => ({
    at: placed(at),
    message,
    subject: subject + owner,
  })
  return {
    at: placed(data.pointOf([])),
    says,
    fileAt: placed(data.pointOf(['break_point', 'file'])),
    lineAt: placed(data.pointOf(['break_point', 'line'])),
    malformed: shapeProblems(data, validate).map(owned),
    overclaims: overclaimsOf(data, says).map(owned),
  }
}

const UNFILLED = /["']?(?::|^ {0,40}-|\[) {0,40}["']?(?:<[^<>\n]{1,200}>|…|\.\.\.)["']? {0,80}(?:[,}\]#]|$)/.source

/** Judged on the text, since a template is often not valid YAML. One forgotten placeholder does not make one. */
function isTemplate(text: string): boolean {
  const count = text.match(new RegExp(UNFILLED, 'gm'))?.length ?? 0
  return count > 1 || new RegExp(`\\b(file|break_point)${UNFILLED}`, 'm').test(text)
}
