import { check, type CheckOptions } from './check.js'
import type { Report } from '../core/lint/report/types.js'

export interface FixOptions extends CheckOptions {
  /** Work out the repairs, and write nothing. */
  readonly dryRun?: boolean
}

export interface FixResult {
  /** One for each repair that was made, or would be. */
  readonly repairs: readonly { readonly path: string; readonly line: number; readonly description: string }[]
  /** All of them as a unified diff. */
  readonly diff: string
  /** What is still wrong, or would be. */
  readonly report: Report
}

// PLACEHOLDER
export async function fix(options: FixOptions = {}): Promise<FixResult> {
  return { repairs: [], diff: '', report: await check(options) }
}
