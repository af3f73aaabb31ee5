import { compareText } from '../../repo/paths.js'
import { excerpt } from '../../wording.js'
import { enforce } from '../limits.js'
import { lineOf, streamOf, textOf } from '../output.js'
import { PatternReader } from '../patterns/reader.js'
import { refuse, unsupported } from '../refusal.js'
import type { OutputLine } from '../types.js'
import { Options } from './options.js'
import { reading, type Program } from './program.js'

type Json = null | boolean | number | string | Json[] | { [key: string]: Json }
type Filter = (value: Json) => Json[]

const LONG = { 'compact-output': 'c', 'exit-status': 'e', 'raw-output': 'r' }

const FUNCTIONS: Readonly<Record<string, Filter>> = {
  keys: (value) => [Array.isArray(value) ? [...value.keys()] : Object.keys(objectOf(value)).sort(compareText)],
  length(value) {
    if (typeof value === 'number') return [Math.abs(value)]
    if (typeof value === 'string' || Array.isArray(value)) return [[...value].length]
    return [value === null ? 0 : Object.keys(objectOf(value)).length]
  },
}

export const jq: Program = {
  name: 'jq',
  prepare(args) {
    const options = new Options('jq', args, { flags: 'cerM', long: LONG })
    const [source, ...paths] = options.operands
    if (!source) return { lacks: 'argument', run: () => refuse('jq is given no filter') }
    const filter = parseFilter(source.text)
    const linesOf = (value: Json): readonly OutputLine[] => {
      if (typeof value === 'string' && options.has('r')) return streamOf(`${value}\n`).lines
      if (typeof value === 'number' && /\blength\s*$/.test(source.text)) return [lineOf(String(value), 'count')]
      return streamOf(JSON.stringify(value, exactly, options.has('c') ? undefined : 2)).lines
    }
    return {
      ...reading(paths),
      async run(stage) {
        const inputs = (await stage.inputs(paths)).filter((input) => input.lines.length > 0)
        const values = inputs.flatMap((input) => filter(parseJson(textOf(input), input.name)))
        const fails = options.has('e') && (values.at(-1) ?? false) === false
        return { lines: values.flatMap(linesOf), exitCode: stage.complaints.length > 0 ? 2 : Number(fails) }
      },
    }
  },
}

/** Paths, `keys` and `length`, joined by `,` and `|`. */
function parseFilter(source: string): Filter {
  const reader = new PatternReader(source.trim())
  const stages: Filter[] = []
  do {
    const terms: Filter[] = []
    do terms.push(chained(readTerm(reader)))
    while (reader.takeMatch(/\s*,\s*/y))
    stages.push((value) => terms.flatMap((term) => term(value)))
  } while (reader.takeMatch(/\s*\|\s*/y))
  return reader.isDone ? chained(stages) : unsupportedFilter(reader)
}

function readTerm(reader: PatternReader): Filter[] {
  const builtIn = FUNCTIONS[reader.takeMatch(/(?:keys|length)\b/y)?.[0] ?? '']
  if (!builtIn && !reader.sees('.')) unsupportedFilter(reader)
  const steps = builtIn ? [builtIn] : []
  for (;;) {
    const match = reader.takeMatch(/\.([A-Za-z_]\w*)|\."([^"\\]*)"|\.?\["([^"\\]*)"\]|\.?\[(-?\d*)\]/y)
    if (!match) break
    const key = match[1] ?? match[2] ?? match[3]
    steps.push(key === undefined ? elements(match[4] ?? '') : (value) => [memberOf(value, key)])
  }
  if (steps.length === 0) reader.take('.')
  return steps
}

function unsupportedFilter({ source }: PatternReader): never {
  unsupported(`the jq filter ${excerpt(source, 60)}`)
}

function chained(filters: readonly Filter[]): Filter {
  const apply = (values: Json[], filter: Filter): Json[] => {
    let count = 0
    return values.flatMap((value) => {
      const results = filter(value)
      enforce('outputLines', (count += results.length))
      return results
    })
  }
  return (value) => filters.reduce(apply, [value])
}

function memberOf(value: Json, key: string): Json {
  const object = objectOf(value ?? {})
  return Object.hasOwn(object, key) ? (object[key] ?? null) : null
}

function elements(index: string): Filter {
  return (value) => {
    if (index === '') return Array.isArray(value) ? value : Object.values(objectOf(exactly('', value)))
    if (value !== null && !Array.isArray(value)) refuse('jq would fail: it indexes something that is not an array')
    return [value?.at(Number(index)) ?? null]
  }
}

function objectOf(value: Json): Record<string, Json> {
  const isObject = typeof value === 'object' && value !== null && !Array.isArray(value)
  return isObject ? value : refuse('jq would fail: it looks inside something that is not an object')
}

/** Refuses what JavaScript would order or round in its own way. */
function exactly(_key: string, value: Json): Json {
  const keys = typeof value === 'object' && value !== null && !Array.isArray(value) ? Object.keys(value) : []
  if (keys.length > 1 && /^\d+$/.test(keys[0] ?? '')) unsupported('printing an object with numbers for keys')
  if (typeof value === 'number' && value !== 0 && !(Math.abs(value) >= 1e-4 && Math.abs(value) < 2 ** 53)) {
    unsupported('printing a very large or small number')
  }
  return value
}

function parseJson(text: string, name = 'its input'): Json {
  try {
    return JSON.parse(text) as Json
  } catch {
    return refuse(`${name} is not one JSON value`)
  }
}
