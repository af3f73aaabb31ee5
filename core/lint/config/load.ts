import type { Snapshot } from '../../repo/snapshot.js'
import type { RuleDefinition } from '../rule.js'
import { DEFAULT_CONFIG, type Config } from './types.js'

// PLACEHOLDER
export async function loadConfig(snapshot: Snapshot, rules: readonly RuleDefinition[]): Promise<Config> {
  if (!rules.length || !(await snapshot.entry('stilltrue.config.yaml'))) return DEFAULT_CONFIG
  const { parse } = await import('yaml')
  return { ...DEFAULT_CONFIG, ...(parse((await snapshot.read('stilltrue.config.yaml')).text()) as object) }
}
