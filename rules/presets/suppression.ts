import type { PresetEntry } from './entry.js'

// PLACEHOLDER
export const SUPPRESSION_RULES: readonly PresetEntry[] = []
