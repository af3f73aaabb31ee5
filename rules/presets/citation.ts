import type { PresetEntry } from './entry.js'

// PLACEHOLDER
export const CITATION_RULES: readonly PresetEntry[] = []
