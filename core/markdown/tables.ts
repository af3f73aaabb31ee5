import type { Table as TableNode, TableRow } from 'mdast'
import { memo } from '../memo.js'
import { codeSpansIn } from './code-spans.js'
import { normalName, plainSpaces, textOf } from './text.js'
import { endOf, pointOf, startOf, type Point } from './tree.js'

export interface Cell {
  /** As `textOf` gives it. */
  readonly text: string
  /** Where its source starts and ends in the document. */
  readonly start: number
  readonly end: number
}

export interface Row {
  readonly at: Point
  readonly cells: readonly Cell[]
}

export interface Table {
  readonly at: Point
  /** The header's cells as `normalName` gives them. */
  readonly columns: readonly string[]
  readonly header: Row
  readonly rows: readonly Row[]
}

/** A table as its author meant it: a bare `|` inside a code span does not end a cell, though it does in the tree. */
export function readTable(node: TableNode, text: string): Table {
  return memo(tables, node, () => tableOf(node, text))
}

/** Several readers ask for the same table. */
const tables = new WeakMap<TableNode, Table>()

function tableOf(node: TableNode, text: string): Table {
  const at = pointOf(node)
  const [header = { at, cells: [] }, ...rows] = node.children.map((row) => readRow(row, text))
  return { at, columns: header.cells.map((cell) => normalName(cell.text)), header, rows }
}

function barsIn(source: string): number[] {
  const bars: number[] = []
  for (let index = 0; index < source.length; index++) {
    if (source[index] === '\\') index++
    else if (source[index] === '|') bars.push(index)
  }
  return bars
}

function readRow(row: TableRow, text: string): Row {
  const base = startOf(row)
  const lineEnd = text.indexOf('\n', endOf(row) - 1)
  const source = text.slice(base, lineEnd === -1 ? text.length : lineEnd).trimEnd()
  const spans = source.includes('`') ? codeSpansIn(source) : []
  const bars = barsIn(source)
  let next = 0
  const dividers = bars.filter((bar) => {
    while ((spans[next]?.end ?? Infinity) <= bar) next++
    return bar < (spans[next]?.start ?? Infinity)
  })
  const edges = [...(dividers[0] === 0 ? [] : [-1]), ...dividers]
  if (edges.at(-1) !== source.length - 1) edges.push(source.length)
  const agreesWithTree = dividers.length === bars.length
  const cells = edges.slice(1).map((end, index): Cell => {
    const start = (edges[index] ?? 0) + 1
    const node = agreesWithTree ? row.children[index] : undefined
    const shown = node ? textOf(node) : plainSpaces(source.slice(start, end)).replace(/\*\*|\\(?=\|)/g, '')
    return { text: shown.trim(), start: base + start, end: base + end }
  })
  return { at: pointOf(row), cells }
}
