import { typicalOf, type Sample } from './process.js'
import type { Work } from './work.js'

export interface Row extends Sample {
  readonly name: string
}

/** Takes turns, so that a busy spell of the machine falls on all rows alike. */
export function race(works: readonly Work[], runs: number): Row[] {
  const rounds = Array.from({ length: runs }, () => works.map(({ run }) => run()))
  return works.map(({ name }, index) => ({ name, ...typicalOf(rounds.flatMap((round) => round[index] ?? [])) }))
}

export function amount(value: number | undefined, unit: string): string {
  return value === undefined ? '–' : `${Math.round(value).toLocaleString('en')} ${unit}`
}

export function ratio(value: number | undefined, base: number | undefined): string {
  return value === undefined || !base ? '–' : `${(value / base).toFixed(1)} ×`
}

/** Markdown whose columns also line up in a terminal. All but the first are figures. */
export function tableOf(header: readonly string[], rows: readonly (readonly string[])[]): string {
  const widths = header.map((_, column) => Math.max(3, ...[header, ...rows].map((row) => row[column]?.length ?? 0)))
  const rule = widths.map((width, column) => (column === 0 ? '-'.repeat(width) : ':'.padStart(width, '-')))
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0)
  return [header, rule, ...rows].map((row) => `| ${row.map(padded).join(' | ')} |`).join('\n')
}
