import { provenanceReader } from '../../core/evidence/reader.js'
import { checksWithStatus, hasChecksReached } from '../../core/lint/provenance.js'
import { defineRule } from '../../core/lint/remark-rule.js'

export default defineRule({
  id: 'provenance-unchecked',
  summary: 'Every check is one that stilltrue can evaluate.',
  reads: provenanceReader,
  check: (input) => checksWithStatus(input, 'unchecked'),
  isAffected: hasChecksReached,
})
