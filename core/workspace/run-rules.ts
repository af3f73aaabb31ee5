import { UserError, messageOf, unlessUnreadable } from '../errors.js'
import { oncePer } from '../memo.js'
import { query } from '../query/query.js'
import { compareText } from '../repo/paths.js'
import { settingOf, type PresetRow } from './config/rule-settings.js'
import type { RuleOptions } from './config/types.js'
import type { RunFinding } from './finding.js'
import { withFingerprints } from './fingerprint.js'
import type { Project } from './project.js'
import type { OptionsFor, Problem, RuleDefinition } from './rule.js'
import { withoutSuppressed } from './suppress.js'

type Unnamed = Omit<RunFinding, 'fingerprint'>

const LONGEST_SOURCE = 240

/** The findings of the rules that are on, by path and line. Under a comparison, those that may be new. */
export async function runRules(project: Project, rows: readonly PresetRow[]): Promise<RunFinding[]> {
  let done = 0
  const runRow = async (row: PresetRow): Promise<readonly Unnamed[]> => {
    const findings = await (row.rule.readsRequest ? findingsOf(project, row) : keptFindings(project, row))
    project.settings.onProgress?.(++done, rows.length)
    return findings.filter(({ path }) => project.includes(path))
  }
  const on = rows.filter((row) => isOnAnywhere(row, project))
  return withFingerprints((await Promise.all(on.map(runRow))).flat().sort(byPlace))
}

function isOnAnywhere(row: PresetRow, { config }: Project): boolean {
  const isOverridden = config.overrides.some(({ rules }) => row.rule.id in rules)
  return isOverridden || settingOf(row, config, '').level !== 'off'
}

const queryOf = oncePer((row: PresetRow) =>
  query(`rule: ${row.rule.id}`, (project: Project) => findingsOf(project, row), { isSaved: !row.isPlugin }),
)

/** A rule that would read the same on the older side has nothing new to say. */
async function keptFindings(project: Project, row: PresetRow): Promise<readonly Unnamed[]> {
  const { value, reads } = await queryOf(row).withReads(project)
  const base = project.comparison?.base
  return value.length > 0 && base && !(await base.revision.differsIn(reads)) ? [] : value
}

export function optionsOf(row: PresetRow, project: Project): OptionsFor<RuleOptions> {
  return (path) => {
    const { level, options } = settingOf(row, project.config, path)
    return level !== 'off' && project.includes(path) ? options : undefined
  }
}

async function findingsOf(project: Project, row: PresetRow): Promise<Unnamed[]> {
  const { rule } = row
  const perDocument = Array.from(await problemsOf(project, rule, optionsOf(row, project)), async ([path, all]) => {
    const problems = await withoutSuppressed(project, path, rule.id, all)
    const content = problems.length > 0 ? await project.read(path).catch(unlessUnreadable(undefined)) : undefined
    const lines = content?.isBinary === false ? content.text().split('\n') : []
    return problems.flatMap(({ at, end, of, ...problem }): Unnamed[] => {
      const own = of ? { rule: { ...rule, id: of.id }, recommended: of.level, strict: of.level } : row
      const { level } = settingOf(own, project.config, path)
      const { message, details, subject, cause, fix, brokenBy, faults, shortSubject } = problem
      const text = lines[at.line - 1] ?? ''
      const { line, column } = at
      const finding: Unnamed = {
        rule: own.rule.id,
        severity: level === 'warn' || problem.isDoubt ? 'warning' : 'error',
        path,
        line,
        column,
        endLine: end?.line ?? line,
        endColumn: end?.column ?? Math.max(column, text.trimEnd().length + 1),
        ...{ message, details, subject, cause, fix, brokenBy, faults, shortSubject },
        source: text.trim() ? around(text, column) : undefined,
        foundBy: rule.id,
      }
      return level === 'off' ? [] : [finding]
    })
  })
  return (await Promise.all(perDocument)).flat()
}

/** What a rule says of each document, suppressed or not. A crash becomes an error that names the rule. */
export async function problemsOf(
  project: Project,
  rule: RuleDefinition,
  optionsFor: OptionsFor<RuleOptions>,
): Promise<Map<string, readonly Problem[]>> {
  const guarded = async <Result>(where: string, run: () => Result | Promise<Result>): Promise<Result> => {
    try {
      return await run()
    } catch (error) {
      project.revision.throwIfCancelled()
      if (error instanceof UserError) throw error
      throw new UserError(`The rule ${rule.id} crashed${where}: ${messageOf(error)}`, { cause: error })
    }
  }
  const { reads } = rule
  const models = await guarded('', () =>
    typeof reads === 'function' ? reads(project, optionsFor) : project.documents.models(reads, optionsFor),
  )
  const checked = Array.from(models, async ([path, model]) => {
    const options = optionsFor(path)
    return [
      path,
      options ? await guarded(` on ${path}`, () => rule.check({ model, path, project, options })) : [],
    ] as const
  })
  return new Map((await Promise.all(checked)).filter(([, problems]) => problems.length > 0))
}

function byPlace(a: Unnamed, b: Unnamed): number {
  return compareText(a.path, b.path) || a.line - b.line || a.column - b.column || compareText(a.rule, b.rule)
}

function around(line: string, column: number): string {
  const start = Math.max(0, Math.min(column - LONGEST_SOURCE / 3, line.length - LONGEST_SOURCE))
  const end = start + LONGEST_SOURCE
  return `${start > 0 ? '…' : ''}${line.slice(start, end)}${end < line.length ? '…' : ''}`
}
