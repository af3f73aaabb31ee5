import type { PresetEntry } from './entry.js'

// PLACEHOLDER
export const SPEC_RULES: readonly PresetEntry[] = []
