import { enforce } from '../limits.js'
import { Refusal, attempt } from '../refusal.js'
import { classSource } from './classes.js'
import { PatternReader } from './reader.js'

/** A star, or a test of one character. */
type Token = '*' | ((character: string) => boolean)

/** A test of a whole text against `*`, `?` and `[…]`, as fnmatch does it: a slash or a dot is nothing special. */
export function wildcard(pattern: string, ignoresCase = false): (text: string) => boolean {
  const [, start, end] = ignoresCase ? [] : (/^([^*?[\\]*)\*([^*?[\\]*)$/.exec(pattern) ?? [])
  if (start !== undefined && end !== undefined) {
    return (text) => text.endsWith(end) && text.startsWith(start) && text.length >= start.length + end.length
  }
  const tokens = tokensOf(ignoresCase ? pattern.toLowerCase() : pattern)
  return (text) => matchesSequence(tokens, Array.from(ignoresCase ? text.toLowerCase() : text))
}

/** A test of a path, in which `*` stays inside one name and `**` stands for any number of folders. */
export function pathWildcard(pattern: string, ignoresCase = false): (path: string) => boolean {
  enforce('patternLength', pattern.length)
  const names = pattern.replace(/\/\*\*$/, '/**/*').split('/')
  const tokens = names.map((name) => (name === '**' ? '*' : wildcard(name, ignoresCase)))
  return (path) => matchesSequence(tokens, path.split('/'))
}

function tokensOf(pattern: string): Token[] {
  const reader = new PatternReader(pattern)
  const member = (): string => (reader.take('\\') && reader.isDone ? '\\' : reader.next())
  const tokens: Token[] = []
  let mayHaveBrackets = true
  while (!reader.isDone) {
    const start = reader.at
    if (mayHaveBrackets && reader.take('[')) {
      const set = attempt(() => reader.bracket(reader.take('!') || reader.take('^'), member))
      if (!(set instanceof Refusal)) {
        const members = new RegExp(classSource(set), 'u')
        tokens.push((character) => members.test(character))
        continue
      }
      mayHaveBrackets = !reader.isDone
      reader.at = start
    }
    if (reader.take('*')) tokens.push('*')
    else if (reader.take('?')) tokens.push(() => true)
    else {
      const expected = member()
      tokens.push((character) => character === expected)
    }
  }
  return tokens
}

/** Only the last star is ever retried, so the work is at most the product of the two lengths. */
function matchesSequence(tokens: readonly Token[], items: readonly string[]): boolean {
  let next = 0
  let retry: { next: number; at: number } | undefined
  for (let at = 0; at < items.length;) {
    const token = tokens[next]
    if (token === '*') {
      retry = { next: ++next, at }
    } else if (token?.(items[at] ?? '')) {
      next++
      at++
    } else if (retry) {
      next = retry.next
      at = ++retry.at
    } else {
      return false
    }
  }
  return tokens.slice(next).every((token) => token === '*')
}
