import type { Point } from '../../markdown/tree.js'

export interface RootCause {
  readonly at: Point
  /** That of its write-up, incident or log entry. */
  readonly title: string
  /** Undefined if it is a placeholder. */
  readonly claim?: string
  readonly negatives?: string
  readonly refuter?: string
  readonly outcome?: string
  /** True if it says that it is provisional. */
  readonly isProvisional: boolean
  /** True if it says that the cause is not known. */
  readonly isUnknown: boolean
  /** True if the outcome says that the refuter broke it. */
  readonly isRefuted: boolean
}

export interface RootCauses {
  /** Why the document is a root-cause write-up. Undefined for a progress log, whose root causes owe nothing. */
  readonly why?: string
  readonly causes: readonly RootCause[]
}

export function meetsTheBar(cause: RootCause): boolean {
  const isDoubted = cause.isProvisional || cause.isUnknown || cause.isRefuted
  return !isDoubted && [cause.claim, cause.negatives, cause.refuter, cause.outcome].every(Boolean)
}
