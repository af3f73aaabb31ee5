import { peersIn } from './peers.js'
import { amount, race, ratio, tableOf } from './table.js'
import { bareNode, workIn } from './work.js'

/** A table of stilltrue beside a bare Node and its peers. It edits the repository, and undoes each edit. */
export async function compareIn(folder: string, runs: number, withSlowPeers: boolean): Promise<string> {
  const rows = race([bareNode(folder), ...(await workIn(folder)), ...peersIn(folder, withSlowPeers)], runs)
  return tableOf(
    ['Work', 'Wall time', 'To bare Node', 'CPU time', 'Peak memory'],
    rows.map(({ name, wall, cpu, memory }) => [
      name,
      amount(wall, 'ms'),
      ratio(wall, rows[0]?.wall),
      amount(cpu, 'ms'),
      amount(memory, 'MB'),
    ]),
  )
}
