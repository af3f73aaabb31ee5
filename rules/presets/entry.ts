import type { RuleSetting } from '../../core/lint/config/types.js'
import type { Rule } from '../../core/lint/remark-rule.js'

export type PresetEntry = readonly [rule: Rule, recommended: RuleSetting, strict: RuleSetting]
