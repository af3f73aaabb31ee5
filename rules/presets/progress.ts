import type { PresetEntry } from './entry.js'

// PLACEHOLDER
export const PROGRESS_RULES: readonly PresetEntry[] = []
