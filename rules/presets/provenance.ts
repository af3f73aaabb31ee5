import type { PresetEntry } from './entry.js'

// PLACEHOLDER
export const PROVENANCE_RULES: readonly PresetEntry[] = []
