import type { PresetEntry } from './entry.js'

// PLACEHOLDER
export const ADR_RULES: readonly PresetEntry[] = []
