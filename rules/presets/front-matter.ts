import type { PresetEntry } from './entry.js'

// PLACEHOLDER
export const FRONT_MATTER_RULES: readonly PresetEntry[] = []
