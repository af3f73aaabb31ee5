import { USUAL_TOLERANCE, lineKind } from '../../core/claims/line/kind.js'
import { defineClaimRule } from '../../core/workspace/claim-rule.js'

export default defineClaimRule({
  id: 'citation-moved',
  summary: 'A cited line still holds the text that it held when it was cited.',
  kinds: [lineKind],
  options: { tolerance: USUAL_TOLERANCE },
  tolerates: ({ distance = 0 }, { tolerance }) => distance <= tolerance,
})
