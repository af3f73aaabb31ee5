import { provenanceReader } from '../../core/evidence/reader.js'
import { checksWithStatus, hasChecksReached } from '../../core/lint/provenance.js'
import { defineRule } from '../../core/lint/remark-rule.js'

export default defineRule({
  id: 'provenance-broken',
  summary: 'A command that a document offers as evidence still supports its claim.',
  reads: provenanceReader,
  check: (input) => checksWithStatus(input, 'broken'),
  isAffected: hasChecksReached,
})
