import fc from 'fast-check'

const SEED = 20260101

/**
 * Parameters for fast-check: `defaultRuns` runs from a fixed seed, or, with FUZZ_SECONDS set, runs from a fresh seed
 * for that long and prints how many cases it tried. A failure prints its seed.
 */
export function fuzzOptions(defaultRuns: number) {
  const seconds = Number(process.env.FUZZ_SECONDS)
  if (!(seconds > 0)) return { seed: SEED, numRuns: defaultRuns }
  return { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000, reporter }
}

function reporter(details) {
  process.stderr.write(`Tried ${details.numRuns} cases from seed ${details.seed}.\n`)
  if (details.failed) throw new Error(fc.defaultReportMessage(details), { cause: details.errorInstance })
}

/** A timeout for a test that uses `fuzzOptions`, in milliseconds. */
export const FUZZ_TIMEOUT = 120_000 + (Number(process.env.FUZZ_SECONDS) || 0) * 1000
