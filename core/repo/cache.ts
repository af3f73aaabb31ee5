import { recordReads, type Reads } from './reads.js'
import type { Snapshot } from './snapshot.js'

export interface Tracked<Value> {
  readonly value: Value
  readonly reads: Reads
}

/**
 * Keeps results between runs. Values must survive JSON, and a key's first word names what kind of result it is.
 * The tool's version and the config are part of every key already.
 */
export interface Cache {
  readonly outlivesRun: boolean
  /** For a result that its key settles for good, since the key holds content ids, commit ids or `History.key`. */
  fixed<Value>(key: string, compute: () => Promise<Value>): Promise<Value>
  /** For a result that also depends on a snapshot. `compute` must read only through the snapshot that it is given. */
  tracked<Value>(
    key: string,
    snapshot: Snapshot,
    compute: (snapshot: Snapshot) => Promise<Value>,
  ): Promise<Tracked<Value>>
}

export const NO_CACHE: Cache = {
  outlivesRun: false,
  fixed: (_key, compute) => compute(),
  tracked: (_key, snapshot, compute) => recordReads(snapshot, compute),
}
