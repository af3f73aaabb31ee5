import probeContract from '../probe-contract/index.js'
import probeHonesty from '../probe-honesty/index.js'
import probeLocation from '../probe-location/index.js'
import type { PresetEntry } from './entry.js'

export const PROBE_RULES: readonly PresetEntry[] = [
  [probeContract, 'error', 'error'],
  [probeHonesty, 'error', 'error'],
  [probeLocation, 'warn', 'error'],
]
