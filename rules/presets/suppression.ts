import unusedSuppression from '../unused-suppression/index.js'
import type { PresetEntry } from './entry.js'

export const SUPPRESSION_RULES: readonly PresetEntry[] = [[unusedSuppression, 'warn', 'error']]
