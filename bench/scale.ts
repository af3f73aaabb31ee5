import path from 'node:path'
import { generate, type Size } from './generate.js'
import { amount, race, ratio, tableOf } from './table.js'
import { workIn, type Work } from './work.js'

const DIMENSIONS: readonly (readonly [keyof Size, string])[] = [
  ['documents', 'documents'],
  ['checks', 'checks'],
  ['sources', 'source files'],
  ['commits', 'commits'],
]

/** A table of the uncached check at ten times each dimension in turn. Linear growth keeps every ratio under 10. */
export async function scaleIn(folder: string, base: Size, runs: number): Promise<string> {
  const sizes = DIMENSIONS.map(([key, name]) => ({
    name: `${(base[key] * 10).toLocaleString('en')} ${name}`,
    size: { ...base, [key]: base[key] * 10 },
  }))
  const works: Work[] = []
  for (const [index, { name, size }] of [{ name: 'the base', size: base }, ...sizes].entries()) {
    const repository = path.join(folder, `scale-${index}`)
    generate(repository, size)
    const uncached = (await workIn(repository)).filter((work) => work.name.includes('--no-cache'))
    works.push(...uncached.map(({ run }) => ({ name, run })))
  }
  const rows = race(works, runs)
  const [first] = rows
  return tableOf(
    ['`--no-cache` on', 'Wall time', 'Growth', 'CPU time', 'Growth', 'Peak memory', 'Growth'],
    rows.map(({ name, wall, cpu, memory }) => [
      name,
      ...[amount(wall, 'ms'), ratio(wall, first?.wall)],
      ...[amount(cpu, 'ms'), ratio(cpu, first?.cpu)],
      ...[amount(memory, 'MB'), ratio(memory, first?.memory)],
    ]),
  )
}
