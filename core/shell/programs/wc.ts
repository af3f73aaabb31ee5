import { lineOf, textOf } from '../output.js'
import { inBatches, type Stage } from '../stage.js'
import type { Argument } from '../syntax/words.js'
import { Options } from './options.js'
import { reading, type Program } from './program.js'

interface Counted {
  readonly name?: string
  readonly path?: string
  readonly counts: readonly number[]
  /** In bytes. Undefined for a pipe or a folder. */
  readonly size?: number
}

/** In the order in which they are printed. */
const MEASURES = {
  l: (text: string) => occurrences(text, /\n/g),
  w: (text: string) => occurrences(text, /[^\s]+/g),
  m: (text: string) => text.length - occurrences(text, /[\udc00-\udfff]/g),
  c: (_text: string, size: number) => size,
}

type Measure = (text: string, size: number) => number

/** The width of a column when a size is not known beforehand. */
const PIPE_WIDTH = 7

export const wc: Program = {
  name: 'wc',
  prepare(args) {
    const options = new Options('wc', args, { flags: 'lwmc', long: { lines: 'l', words: 'w', chars: 'm', bytes: 'c' } })
    const { operands } = options
    const chosen = Object.entries<Measure>(MEASURES).filter(([flag]) =>
      options.flags.length > 0 ? options.has(flag) : flag !== 'm',
    )
    const measures = chosen.map(([, measure]) => measure)
    return {
      ...reading(operands),
      ignoresText: chosen.every(([flag]) => flag === 'l'),
      async run(stage) {
        const rows: Counted[] = operands.length === 0 ? [countInput(stage, measures)] : []
        for await (const row of inBatches(operands, (operand) => countFile(stage, operand, measures))) {
          if (row) rows.push(row)
        }
        const width = operands.length <= 1 && measures.length === 1 ? 0 : widthOf(rows)
        const totals = measures.map((_, column) => rows.reduce((sum, { counts }) => sum + (counts[column] ?? 0), 0))
        if (operands.length > 1) rows.push({ name: 'total', counts: totals })
        const lines = rows.map(({ name, path, counts }) => ({
          ...lineOf(String(counts[0]), 'count', path),
          text: [...counts.map((count) => String(count).padStart(width)), ...(name === undefined ? [] : [name])].join(
            ' ',
          ),
        }))
        return { lines }
      },
    }
  },
}

function countInput(stage: Stage, measures: readonly Measure[]): Counted {
  const input = stage.input()
  const text = textOf(input)
  const size = Buffer.byteLength(text)
  return {
    path: input.path,
    counts: measures.map((measure) => measure(text, size)),
    size: input.path ? size : undefined,
  }
}

async function countFile(stage: Stage, operand: Argument, measures: readonly Measure[]): Promise<Counted | undefined> {
  const name = operand.text
  if (name === '-') return { ...countInput(stage, measures), name }
  const entry = await stage.open(operand)
  if (!entry) return undefined
  if (entry.type !== 'file') {
    stage.complain(`${name}: Is a directory`)
    return { name, path: entry.path, counts: measures.map(() => 0) }
  }
  const content = await stage.session.read(entry.path)
  const [text, size] = [content.text(), content.bytes.length]
  return { name, path: entry.path, counts: measures.map((measure) => measure(text, size)), size }
}

function widthOf(rows: readonly Counted[]): number {
  const digits = String(rows.reduce((sum, { size = 0 }) => sum + size, 0)).length
  return rows.some(({ size }) => size === undefined) ? Math.max(PIPE_WIDTH, digits) : digits
}

function occurrences(text: string, piece: RegExp): number {
  let count = 0
  while (piece.test(text)) count++
  return count
}
