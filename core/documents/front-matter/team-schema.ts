// A team's own JSON Schema. It may come from a stranger's pull request, so it can neither reach out nor hang a run.
import type { Ajv, AnySchemaObject, Options } from 'ajv'
import { isRealDay } from '../../dates.js'
import { UserError, errorCodeOf, messageOf } from '../../errors.js'
import { parseYaml } from '../yaml/parse.js'
import type { Validator } from '../yaml/schema-problems.js'

const MOST_SECONDS = 2

/** Throws a `UserError` for a schema that cannot be used, and so does the validator. */
export async function compileTeamSchema(path: string, text: string): Promise<Validator> {
  const unusable = (cause: string): UserError =>
    new UserError(`The front matter schema ${path} cannot be used: ${cause}`)
  const { value, problem } = await parseYaml(text)
  if (problem) throw unusable(`line ${problem.at.line}: ${problem.message}`)
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    throw unusable('it is not a JSON Schema object.')
  const { $schema, ...schema } = value as AnySchemaObject
  const [ajv, { Script, createContext }] = await Promise.all([ajvFor(String($schema)), import('node:vm')])
  // References that fan out take exponential time, and only the engine can stop code that does not return.
  const [script, context] = [new Script('work()'), createContext()]
  const bounded = <Result>(work: () => Result): Result => {
    try {
      return script.runInContext(Object.assign(context, { work }), { timeout: MOST_SECONDS * 1000 }) as Result
    } catch (error) {
      throw unusable(causeOf(error))
    }
  }
  const compiled = bounded(() => ajv.compile({ ...schema, $async: false }))
  const validate: Validator = (data) => {
    const isValid = bounded(() => compiled(data))
    validate.errors = compiled.errors?.slice(0, 200)
    return isValid
  }
  return validate
}

async function ajvFor(dialect: string): Promise<Pick<Ajv, 'compile'>> {
  const { RE2JS } = await import('re2js')
  const linear = (pattern: string): { test(text: string): boolean; toString(): string } => {
    const compiled = RE2JS.compile(RE2JS.translateRegExp(pattern))
    return { test: (text) => compiled.matcher(text).find(), toString: () => pattern }
  }
  const options: Options = {
    allErrors: true,
    verbose: true,
    strict: false,
    logger: false,
    inlineRefs: false,
    formats: { date: (text: string) => /^\d{4}-\d\d-\d\d$/.test(text) && isRealDay(text) },
    code: { regExp: Object.assign(linear, { code: 'linear' }) },
  }
  if (/draft-0\d/.test(dialect)) return new (await import('ajv')).Ajv(options)
  if (dialect.includes('2019-09')) return new (await import('ajv/dist/2019.js')).Ajv2019(options)
  return new (await import('ajv/dist/2020.js')).Ajv2020(options)
}

function causeOf(error: unknown): string {
  const code = errorCodeOf(error) ?? (error as { code?: string } | undefined)?.code
  if (code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return `it runs past the limit of ${MOST_SECONDS} seconds.`
  if (error instanceof RangeError) return 'it refers to itself without end.'
  if (error instanceof Error && 'missingRef' in error)
    return `its $ref ${String(error.missingRef)} is not in that file, and no other is ever read.`
  const isPattern = messageOf(error).startsWith('error parsing regexp')
  return `${messageOf(error)}.${isPattern ? ' A pattern can have no lookaround or backreference.' : ''}`
}
