import { excerpt, listed } from '../../wording.js'
import type { KeyPath, YamlData, YamlProblem } from '../yaml/parse.js'
import { nameOf, schemaProblems, type Validator } from '../yaml/schema-problems.js'
import { isMap, isUnfilled, listAt, stepsAt, valueAt } from './values.js'

const VERSION = 1

export function isFromLaterVersion(value: unknown): boolean {
  const version = valueAt(value, 'version')
  return typeof version === 'number' && version > VERSION
}

/** What is wrong with a contract's shape, at most one problem for each value. */
export function shapeProblems(data: YamlData, validate: Validator): YamlProblem[] {
  const { value } = data
  const problem = (path: KeyPath, message: string, subject = nameOf(path)): YamlProblem => ({
    at: data.pointOf(path),
    message,
    subject,
  })
  if (isFromLaterVersion(value)) {
    const found = `This contract is version ${String(valueAt(value, 'version'))}`
    return [problem(['version'], `${found}, and this stilltrue reads version ${VERSION}. Upgrade stilltrue.`)]
  }
  const others = isMap(value) && 'abort' in value ? Object.keys(value).filter((key) => !BESIDE_ABORT.includes(key)) : []
  if (others.length > 0) {
    const names = listed(
      others.map((key) => `"${excerpt(key, 40)}"`),
      'and',
      2,
    )
    return [
      problem(['abort'], `"abort" must stand alone, but the contract also has ${names}. Remove one or the other.`),
    ]
  }
  const unfilled = unfilledPaths(value, []).map((path) =>
    problem(
      path,
      `"${excerpt(nameOf(path))}" is still a placeholder, ${excerpt(String(valueAt(value, ...path)))}. Fill it in.`,
    ),
  )
  const said = new Set(unfilled.map(({ subject }) => subject))
  return [
    ...unfilled,
    ...schemaProblems(validate, data, 'The contract').filter(({ subject }) => !said.has(subject)),
    ...stepMistakes(value).map((mistake) => problem(...mistake)),
  ]
}

const BESIDE_ABORT = ['abort', 'version', '$schema']

function unfilledPaths(value: unknown, path: KeyPath): KeyPath[] {
  if (isUnfilled(value)) return path.length > 0 ? [path] : []
  if (!isMap(value) && !Array.isArray(value)) return []
  return Object.entries(value).flatMap(([key, below]) => unfilledPaths(below, [...path, key]))
}

type Mistake = [path: KeyPath, message: string, subject: string]

function stepMistakes(value: unknown): Mistake[] {
  const mistakes: Mistake[] = []
  const numbers = listAt(value, 'failure_chain').map((entry) => valueAt(entry, 'step'))
  // Without a sound chain, every mention of a step would echo its fault.
  if (numbers.length === 0 || !numbers.every(Number.isInteger)) return []
  const chain = new Set<unknown>()
  for (const [index, step] of numbers.entries()) {
    const message = `Two steps of the chain have the number ${String(step)}. Give each its own.`
    if (chain.has(step)) mistakes.push([['failure_chain', index, 'step'], message, `step ${String(step)} twice`])
    chain.add(step)
  }
  const known = listed([...chain].slice(0, 100).map(String), 'and', 12)
  const covered = new Set(stepsAt(value, 'unit_coverage', 'covered_steps'))
  for (const [key, path] of mentionsOfSteps(value)) {
    const step = valueAt(value, ...path)
    if (typeof step !== 'number' || !Number.isInteger(step)) continue
    if (!chain.has(step)) {
      mistakes.push([path, `"${key}" names step ${step}, but the chain has only ${known}.`, `${key} ${step}`])
    } else if (key === 'uncovered_steps' && covered.has(step)) {
      const message = `Step ${step} is in both "covered_steps" and "uncovered_steps". Keep it in one.`
      mistakes.push([path, message, `step ${step} in both`])
    }
  }
  return mistakes
}

function mentionsOfSteps(value: unknown): [key: string, path: KeyPath][] {
  const lists: KeyPath[] = [
    ['unit_coverage', 'covered_steps'],
    ['runtime_gap', 'uncovered_steps'],
    ['probe_decision', 'probed_steps'],
    ...listAt(value, 'recommended_human_probe').map((_, index) => ['recommended_human_probe', index, 'covers_steps']),
  ]
  return [
    ['break_point.step', ['break_point', 'step']],
    ...lists.flatMap((list) =>
      listAt(value, ...list).map((_, index): [string, KeyPath] => [String(list.at(-1)), [...list, index]]),
    ),
  ]
}
