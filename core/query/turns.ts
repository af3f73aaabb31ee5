import { setImmediate as nextTurn } from 'node:timers/promises'

/** How long a run that gives way may keep the event loop to itself. */
const TURN_MS = 8

/** Lets the event loop turn now and then during a run, which is otherwise one unbroken chain of promises. */
export class Turns {
  /** Whether anything waits for the event loop, such as a caller who may cancel, or git with more to write. */
  isWanted: boolean
  #end = 0
  #next: Promise<void> | undefined

  constructor(private readonly signal: AbortSignal | undefined) {
    this.isWanted = signal !== undefined
  }

  /** Throws once the run is cancelled. */
  giveWay(): Promise<void> | undefined {
    this.signal?.throwIfAborted()
    if (!this.isWanted || performance.now() < this.#end) return undefined
    return (this.#next ??= nextTurn().then(() => {
      this.#next = undefined
      this.#end = performance.now() + TURN_MS
      this.signal?.throwIfAborted()
    }))
  }
}
