const SEED = 20260101

/**
 * Parameters for fast-check: `defaultRuns` runs from a fixed seed, or, with FUZZ_SECONDS set, runs from a fresh seed
 * for that long. A failure prints its seed.
 */
export function fuzzOptions(defaultRuns: number) {
  const seconds = Number(process.env.FUZZ_SECONDS)
  if (!(seconds > 0)) return { seed: SEED, numRuns: defaultRuns }
  return { numRuns: Number.MAX_SAFE_INTEGER, interruptAfterTimeLimit: seconds * 1000 }
}

/** A timeout for a test that uses `fuzzOptions`, in milliseconds. */
export const FUZZ_TIMEOUT = 120_000 + (Number(process.env.FUZZ_SECONDS) || 0) * 1000
