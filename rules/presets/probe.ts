import type { PresetEntry } from './entry.js'

// PLACEHOLDER
export const PROBE_RULES: readonly PresetEntry[] = []
