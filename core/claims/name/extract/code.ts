// The names in a piece of code: a span, a fence, or prose that leaves out the backticks.
import { isDistinctive, isVariableName } from '../../../languages/spelling.js'
import { named, type Named } from '../claim.js'
import { flagAt, namedInCommands } from './commands.js'

/** A word that is no part of a path, a file's name, an address or a placeholder. */
const WORD = /(?<![\w/\\@%*-])(?<!\w[}>:])[A-Za-z_]\w*(?![\w/\\@*]|-\w|_?[{<]\w+[}>]_|\.\.\.)/g
const FILE_ENDING =
  /^\.(m?[jt]sx?|cjs|jsonl?|ya?ml|toml|mdx?|py|go|rs|rb|java|kt|cs|dart|sh|txt|html|css|xml|lock|log|env|ini|cfg|conf|db|sql|png|svg|zip|exe|com|org|net|io|dev|ai|app|local|example|config|test|spec|d|vue|php|c|h|so|dll|gz|pem|key|crt|csv|pdf|service|yml)\b(?!\()/
const BARE_FLAG = /(?<![\w-])--([a-z][A-Za-z\d]*(?:[-_.][A-Za-z\d]+)*)(?![\w*<{-])/g
const ROUTE =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE) +|\b((?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\w+)?)|^)(\/[a-z][\w{}:<>[\]/-]*)(?![\w.*])/dg
const SCOPED_PACKAGE = /(?<![\w/])@[a-z][\w.-]*\/[a-z][\w.-]*\w/g
/** A key with hyphens that is all of a span, but for its tables and its value: `lint.line-length = 80`. */
const DASHED_KEY = /^((?:[a-z][\w-]*\.)*)([a-z][a-z\d]*(?:-[a-z][a-z\d]*)+)(?=$| ?[=:] )/
const SHORTEST_NAME = 4

export function namedInSpan(text: string, base: number): Named[] {
  const inCommands = /^[^\s(]+ /.test(text) ? namedInCommands(text, base) : []
  const flags = /^[[(]?-/.test(text) ? bareFlagsIn(text, base) : []
  // What another program is given is that program's business.
  const isCommand = /^[a-z][\w./-]* +[\w./-]/.test(text) && !/[(){}:]/.test(text)
  const locals = new Set(text.includes('=>') ? parametersIn(text) : [])
  const words = wordsIn(text, base, true).filter(
    ({ sort, name }) => (!isCommand || sort === 'variable') && !locals.has(name),
  )
  const [, tables = '', key] = DASHED_KEY.exec(text) ?? []
  if (key !== undefined) return [named('symbol', key, base + tables.length, { owner: tables.split('.').at(-2) })]
  return [...inCommands, ...flags, ...scopedPackagesIn(text, base), ...routesIn(text, base), ...words]
}

/** Without backticks, only what cannot be a word or a brand is taken for a name. */
export function namedInProse(text: string, base: number): Named[] {
  if (!/_|--[a-z]|\(\)|[A-Z] \//.test(text)) return []
  const words = wordsIn(text, base, false).filter(
    ({ name, end }) => name.includes('_') || text.startsWith('()', end - base),
  )
  return [...words, ...bareFlagsIn(text, base), ...routesIn(text, base).filter(({ start }) => start > base)]
}

/** The parameters of arrow functions, which whoever writes one is free to name. */
export function parametersIn(text: string): string[] {
  const lists = Array.from(
    text.matchAll(/\(([\w, ]{1,80})\) ?=>|\b(\w{1,40}) =>/g),
    ([, several, one]) => several ?? one ?? '',
  )
  return lists.flatMap((list) => list.split(/, ?/))
}

export function bareFlagsIn(text: string, base: number): Named[] {
  return Array.from(text.matchAll(BARE_FLAG), ({ 1: name = '', index }) => flagAt(name, base + index))
}

export function scopedPackagesIn(text: string, base: number): Named[] {
  if (!text.includes('@')) return []
  return Array.from(text.matchAll(SCOPED_PACKAGE), ({ 0: name, index }) => named('package', name, base + index))
}

export function routesIn(text: string, base: number): Named[] {
  if (!text.includes('/')) return []
  return Array.from(text.matchAll(ROUTE), ({ 1: host, 2: path = '', indices }) => {
    const route = named('route', path.replace(/[/:]+$/, ''), base + (indices?.[2]?.[0] ?? 0))
    return host === undefined ? route : { ...route, host, start: route.start - host.length }
  })
}

/** @param takesPlain whether a plain word counts where it is written as a call, a type or a member */
export function wordsIn(text: string, base: number, takesPlain: boolean): Named[] {
  return Array.from(text.matchAll(WORD)).flatMap(({ 0: name, index }): Named | [] => {
    if (name.length < SHORTEST_NAME || (!takesPlain && !isDistinctive(name))) return []
    const [before, after] = [
      text.slice(Math.max(0, index - 80), index),
      text.slice(index + name.length, index + name.length + 40),
    ]
    if (
      FILE_ENDING.test(after) ||
      (before.endsWith('<') && after.startsWith('>') && name.includes('_')) ||
      name.endsWith('_')
    )
      return []
    const start = base + index
    if (isVariableName(name)) return named('variable', name, start)
    const owner = /[.:#]$/.test(before) ? /(\w+)(?:\(\))?(?:\.|::|#)$/.exec(before)?.[1] : undefined
    if (isDistinctive(name)) return named('symbol', name, start, { owner })
    if (after.startsWith('(') && /^([\w.]+\.|\.)?$/.test(before))
      return named('symbol', name, start, { owner, shape: 'function' })
    if (name === text && /^[A-Z][a-z]+$/.test(name)) return named('symbol', name, start, { shape: 'type' })
    const isLast = owner !== undefined && /^[\w.]+$/.test(before) && /^($|[ =:])/.test(after)
    return isLast && !FILE_ENDING.test(`.${name}`) ? named('member', name, start, { owner }) : []
  })
}
