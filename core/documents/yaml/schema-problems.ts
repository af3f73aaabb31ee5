import type { ErrorObject } from 'ajv'
import { counted, didYouMean, excerpt, listed, nearest } from '../../wording.js'
import type { KeyPath, YamlData, YamlProblem } from './parse.js'

/** What a validator that was compiled with `allErrors` and `verbose` looks like. */
export interface Validator {
  (data: unknown): unknown
  errors?: readonly ErrorObject[] | null
}

interface Schema {
  readonly type?: string | readonly string[]
  readonly properties?: object
  readonly examples?: readonly unknown[]
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: 'text',
  number: 'a number',
  integer: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  object: 'a map of keys to values',
  null: 'empty',
}

/**
 * What a schema finds wrong with YAML, as sentences in the order of their lines.
 * @param whole what to call the top level, such as "The config"
 */
export function schemaProblems(validate: Validator, data: YamlData, whole: string): YamlProblem[] {
  if (data.problem) return [data.problem]
  if (validate(data.value)) return []
  const problems = new Map<string, YamlProblem>()
  for (const error of worthSaying(validate.errors ?? [])) {
    const path = pathOf(error)
    const key = keyOf(error)
    const place = key === undefined ? path : [...path, key]
    // One problem for each value: a wrong type also fails whatever else was wanted of it.
    const subject = nameOf(place) || 'top level'
    if (problems.has(subject)) continue
    const message = sentenceFor(error, path.length > 0 ? `"${excerpt(nameOf(path))}"` : whole)
    problems.set(subject, { at: data.pointOf(place), message, subject })
  }
  return [...problems.values()].sort((a, b) => a.at.line - b.at.line || a.at.column - b.at.column)
}

/** As in `overrides[0].files`. */
export function nameOf(path: KeyPath): string {
  return path.map((step, index) => (/^\d+$/.test(`${step}`) ? `[${step}]` : index ? `.${step}` : step)).join('')
}

/** As in `not "x"` and `not a list`. */
export function describeValue(value: unknown): string {
  if (value === null || value === undefined) return 'empty'
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'a map'
  return typeof value === 'string' ? `"${excerpt(value, 60)}"` : JSON.stringify(value)
}

/** Leaves out errors that only wrap others, the branches of a choice that were plainly not meant, and echoes of a typo. */
function worthSaying(errors: readonly ErrorObject[]): ErrorObject[] {
  const dropped = new Set<ErrorObject>()
  for (const [index, choice] of errors.entries()) {
    if (!['anyOf', 'oneOf'].includes(choice.keyword)) continue
    const branches = branchErrorsBefore(errors, index, choice).filter((error) => !dropped.has(error))
    const isMiss = (error: ErrorObject): boolean =>
      error.instancePath === choice.instancePath && ['type', 'const', 'required'].includes(error.keyword)
    for (const error of branches.filter(isMiss)) dropped.add(error)
    if (!branches.every(isMiss)) dropped.add(choice)
  }
  const misspelt = new Set(
    errors
      .filter(({ keyword }) => keyword === 'additionalProperties')
      .map((error) => `${error.instancePath}/${nearest(keyOf(error) ?? '', knownKeys(error))}`),
  )
  return errors.filter(
    (error) =>
      !dropped.has(error) &&
      !['if', 'propertyNames'].includes(error.keyword) &&
      !(error.keyword === 'required' && misspelt.has(`${error.instancePath}/${keyOf(error)}`)),
  )
}

/** ajv lists the errors of a choice's branches just before the choice's own. */
function branchErrorsBefore(errors: readonly ErrorObject[], end: number, choice: ErrorObject): ErrorObject[] {
  const isWithin = (error: ErrorObject | undefined): boolean =>
    error !== undefined &&
    `${error.instancePath}/`.startsWith(`${choice.instancePath}/`) &&
    error.parentSchema !== choice.parentSchema
  let start = end
  while (isWithin(errors[start - 1])) start--
  return errors.slice(start, end)
}

function pathOf({ instancePath }: ErrorObject): string[] {
  return instancePath
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
}

function keyOf({ params, propertyName }: ErrorObject): string | undefined {
  const named = params as Record<string, string | undefined>
  return propertyName ?? named.additionalProperty ?? named.unevaluatedProperty ?? named.missingProperty
}

function knownKeys({ keyword, schema, parentSchema }: ErrorObject): string[] {
  return keyword === 'enum' ? (schema as string[]) : Object.keys((parentSchema as Schema | undefined)?.properties ?? {})
}

function sentenceFor(error: ErrorObject, name: string): string {
  const { keyword, data, schema } = error
  const key = keyOf(error)
  if (key !== undefined && 'missingProperty' in error.params) return `${name} lacks the key "${key}". Add it.`
  if (key !== undefined) {
    const known = knownKeys(error)
    const choices = known.length > 0 ? ` It takes ${listed(known, 'and', 12)}.` : ''
    return `${name} has an unknown key, "${excerpt(key, 60)}".${didYouMean(key, known) || choices}`
  }
  const words = keyword === 'enum' ? (schema as unknown[]).filter((one) => typeof one === 'string') : []
  const guess = typeof data === 'string' ? didYouMean(data, words) : ''
  return `${name} ${wantOf(error)}.${guess}`
}

function wantOf({ keyword, data, schema, parentSchema, params, message }: ErrorObject): string {
  const found = `not ${describeValue(data)}`
  const limit = Number(params.limit)
  const example = (parentSchema as Schema | undefined)?.examples?.[0]
  switch (keyword) {
    case 'type':
      return `must be ${typesOf([{ type: schema as string }])}, ${found}`
    case 'enum':
      return `must be ${listed((schema as unknown[]).map(describeValue), 'or', 12)}, ${found}`
    case 'const':
      return `must be ${describeValue(schema)}, ${found}`
    case 'pattern':
    case 'format':
      if (example !== undefined) return `must look like ${describeValue(example)}, ${found}`
      return `must match the ${keyword} ${String(schema)}, ${found}`
    case 'minimum':
    case 'maximum':
      return `must be at ${keyword === 'minimum' ? 'least' : 'most'} ${limit}, ${found}`
    case 'minLength':
    case 'minItems':
    case 'minProperties':
      return limit === 1 ? 'must not be empty' : `must have at least ${sizeOf(keyword, limit)}`
    case 'maxLength':
    case 'maxItems':
    case 'maxProperties':
      return `must have at most ${sizeOf(keyword, limit)}`
    case 'anyOf':
    case 'oneOf': {
      const branches = schema as Schema[]
      const isByType = !params.passingSchemas && branches.every(({ type }) => type && type !== typeof data)
      return isByType ? `must be ${typesOf(branches)}, ${found}` : 'does not fit exactly one of the allowed forms'
    }
    case 'not':
    case 'false schema':
      return 'is not allowed here'
    default:
      return message?.replace('NOT', 'not') ?? 'is not valid'
  }
}

function typesOf(schemas: readonly Schema[]): string {
  const names = schemas.flatMap(({ type }) => type ?? []).map((type) => TYPE_NAMES[type] ?? type)
  return listed([...new Set(names)], 'or')
}

function sizeOf(keyword: string, limit: number): string {
  return counted(limit, keyword.endsWith('Length') ? 'character' : keyword.endsWith('Items') ? 'item' : 'key')
}
