import { memo } from '../memo.js'

/** A code span in source text. `start` and `end` include its backticks. */
export interface CodeSpan {
  readonly start: number
  readonly end: number
  readonly content: string
  readonly contentStart: number
}

/** The code spans of a piece of source, as CommonMark pairs backticks. Offsets count from `base`. */
export function codeSpansIn(source: string, base = 0): CodeSpan[] {
  const runs: { start: number; length: number }[] = []
  for (let start = source.indexOf('`'), end; start !== -1; start = source.indexOf('`', end)) {
    for (end = start + 1; source[end] === '`';) end++
    runs.push({ start, length: end - start })
  }
  const startsByLength = new Map<number, number[]>()
  for (const run of runs.toReversed()) memo(startsByLength, run.length, () => []).push(run.start)
  const spans: CodeSpan[] = []
  let position = 0
  for (const run of runs) {
    if (run.start < position) continue
    const escaped = source[run.start - 1] === '\\' && source[run.start - 2] !== '\\' ? 1 : 0
    const [start, length] = [run.start + escaped, run.length - escaped]
    const closers = startsByLength.get(length) ?? []
    while ((closers.at(-1) ?? Infinity) <= start) closers.pop()
    const close = closers.at(-1)
    if (close === undefined) continue
    const inner = source.slice(start + length, close)
    const padding = /^[ \n]/.test(inner) && /[ \n]$/.test(inner) && inner.trim() !== '' ? 1 : 0
    position = close + length
    spans.push({
      start: base + start,
      end: base + position,
      content: inner.slice(padding, inner.length - padding),
      contentStart: base + start + length + padding,
    })
  }
  return spans
}
