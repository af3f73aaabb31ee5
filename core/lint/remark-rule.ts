import type { RuleOptions } from './config/types.js'
import type { RuleDefinition } from './rule.js'

// PLACEHOLDER: becomes a remark plugin
export interface Rule {
  readonly definition: RuleDefinition
}

export function defineRule<Model, Options extends RuleOptions = RuleOptions>(
  definition: RuleDefinition<Model, Options>,
): Rule {
  return { definition }
}
