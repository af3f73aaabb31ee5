import { enforce } from '../limits.js'

interface Braces {
  readonly open: number
  readonly close: number
  readonly choices: readonly string[]
}

/** Expands `{a,b}` and `{1..3}` in a word whose quoted characters have a backslash in front. */
export function expandBraces(word: string): string[] {
  const words: string[] = []
  const pending = [word]
  let length = word.length
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    const braces = next.includes('{') ? firstBraces(next) : undefined
    if (!braces) {
      words.push(next)
      continue
    }
    length -= next.length
    for (const choice of braces.choices.toReversed()) {
      const expanded = next.slice(0, braces.open) + choice + next.slice(braces.close + 1)
      enforce('wordLength', (length += expanded.length))
      enforce('words', words.length + pending.push(expanded))
    }
  }
  return words
}

/** The leftmost pair that expands. */
function firstBraces(word: string): Braces | undefined {
  const open: number[][] = []
  let first: Braces | undefined
  for (let at = 0; at < word.length; at++) {
    if (word[at] === '\\') at++
    else if (word[at] === '{') enforce('nesting', open.push([at]))
    else if (word[at] === ',') open.at(-1)?.push(at)
    else if (word[at] === '}') {
      const marks = open.pop() ?? []
      const [start] = marks
      if (start === undefined || (first && first.open < start)) continue
      const pieces = marks.map((mark, index) => word.slice(mark + 1, marks[index + 1] ?? at))
      const choices = pieces.length > 1 ? pieces : sequenceOf(pieces[0] ?? '')
      if (choices) first = { open: start, close: at, choices }
    }
  }
  return first
}

function sequenceOf(body: string): string[] | undefined {
  const [, from, to, by] = /^(-?\d{1,15}|[a-zA-Z])\.\.(-?\d{1,15}|[a-zA-Z])(?:\.\.-?(\d{1,15}))?$/.exec(body) ?? []
  if (from === undefined || to === undefined || /\d/.test(from) !== /\d/.test(to)) return undefined
  const isNumeric = /\d/.test(from)
  const valueOf = (end: string): number => (isNumeric ? Number(end) : end.charCodeAt(0))
  const distance = valueOf(to) - valueOf(from)
  const step = Number(by) || 1
  const length = Math.floor(Math.abs(distance) / step) + 1
  enforce('words', length)
  const width = /^-?0\d/.test(from) || /^-?0\d/.test(to) ? Math.max(from.length, to.length) : 0
  return Array.from({ length }, (_, index) => {
    const value = valueOf(from) + index * step * Math.sign(distance)
    if (!isNumeric) return `\\${String.fromCharCode(value)}`
    return value < 0 ? `-${String(-value).padStart(width - 1, '0')}` : String(value).padStart(width, '0')
  })
}
