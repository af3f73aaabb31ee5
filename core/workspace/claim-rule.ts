import { withBlame } from '../claims/judge.js'
import type { ClaimKind, JudgedClaim } from '../claims/kind.js'
import type { Fact } from '../claims/restated/fact.js'
import { memo } from '../memo.js'
import { verdictsIn } from './claims.js'
import type { RuleOptions } from './config/types.js'
import type { Project } from './project.js'
import { defineRule, type Rule } from './remark-rule.js'
import { withRestatements } from './restatements.js'
import type { OptionsFor, Problem, RuleDefinition } from './rule.js'

type Failure = NonNullable<JudgedClaim['failure']>

export interface ClaimRuleDefinition<Options extends RuleOptions> extends Pick<
  RuleDefinition<unknown, Options>,
  'id' | 'summary' | 'options' | 'follows' | 'level'
> {
  readonly kinds: readonly ClaimKind[]
  /** Whether the options leave a kind on. All are if this is left out. */
  isOn?(kind: ClaimKind, options: Options): boolean
  /** Whether the options bear with a failure. */
  tolerates?(failure: Failure, options: Options): boolean
  /** Whether it reports the other lines that state a fact which one of its claims, or a check, shows to be out of date. */
  restates?(fact: Fact, options: Options): boolean
}

/** A rule that reports the failing claims of some kinds whose explanation names it. */
export function defineClaimRule<Options extends RuleOptions = RuleOptions>(
  definition: ClaimRuleDefinition<Options>,
): Rule {
  const { id, summary, options, follows, level } = definition
  const kinds = (given: Options): ClaimKind[] =>
    definition.kinds.filter((kind) => definition.isOn?.(kind, given) ?? true)
  const failuresIn = async (project: Project, optionsFor: OptionsFor<Options>): Promise<Map<string, Failure[]>> => {
    const isWanted = (kind: ClaimKind) => (path: string) => {
      const given = project.includes(path) ? optionsFor(path) : undefined
      return given !== undefined && kinds(given).includes(kind)
    }
    const shownOf = async (kind: ClaimKind): Promise<[string, JudgedClaim][]> => {
      const shown = [...(await verdictsIn(project, kind, isWanted(kind)))].flatMap(([path, { failing }]) => {
        const given = optionsFor(path)
        return failing
          .filter(({ failure }) => given && failure?.rule === id && !definition.tolerates?.(failure, given))
          .map(async (judged): Promise<[string, JudgedClaim]> => [path, await withBlame(project, kind, path, judged)])
      })
      return Promise.all(shown)
    }
    const failures = new Map<string, Failure[]>()
    for (const [path, { failure }] of (await Promise.all(definition.kinds.map(shownOf))).flat())
      if (failure) memo(failures, path, () => []).push(failure)
    return failures
  }
  return defineRule<Problem[], Options>({
    ...{ id, summary, options, follows, level, kinds },
    readsRequest: true,
    async reads(project, optionsFor) {
      const failures = await failuresIn(project, optionsFor)
      const problems = new Map([...failures].map(([path, own]) => [path, problemsOf(own)]))
      if (!definition.restates) return problems
      return withRestatements(project, problems, {
        failures,
        failuresIn: (other) => failuresIn(other, optionsFor),
        isWanted(path, fact) {
          const given = optionsFor(path)
          return given !== undefined && (!fact || (definition.restates?.(fact, given) ?? false))
        },
      })
    },
    check: ({ model }) => model,
  })
}

function problemsOf(failures: readonly Failure[]): Problem[] {
  // A link and the code in its label often name the same thing.
  const groups = new Map<unknown, Failure[]>()
  for (const failure of failures.toSorted((a, b) => a.at.line - b.at.line || a.at.column - b.at.column))
    memo(groups, failure.topic === undefined ? failure : `${failure.at.line} ${failure.topic}`, () => []).push(failure)
  return [...groups.values()].flatMap(problemOf)
}

function problemOf([first, ...repeats]: readonly Failure[]): Problem[] {
  if (!first) return []
  const { at, end, subject, message, details, cause, faults, turn, fix } = first
  const edits = [first, ...repeats].flatMap((failure) => failure.fix?.edits ?? [])
  const evidence = { details: details?.length ? details : undefined, cause, faults, brokenBy: turn }
  return [{ at, end, subject, message, ...evidence, fix: fix && { ...fix, edits } }]
}
