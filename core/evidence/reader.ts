import type { Reader } from '../documents/reader.js'
import { isTemplate, standingOf } from '../documents/standing.js'
import { counted } from '../wording.js'
import type { Provenance } from './check.js'

const SIGNS = /provenance|re-?verif|drift[ -]check|stilltrue/i
/** The same words where they open a heading, bold line or label, or mark a fence. */
const SIGNS_IN_PLACE =
  /^[ >]{0,8}(#|\*\*|__).{0,120}(provenance|re-?verif|drift[ -]check)|^.{0,80}(provenance|re-?verif).{0,80}\r?\n(---|===)|(re-?verif(y|ication)[ \w]{0,40}|drift[ -]checks?)( \(.{0,80}\))?([*_]{0,2}:|\.\*\*)|(```|~~~).{0,80}stilltrue/im

export const provenanceReader: Reader<Provenance> = {
  id: 'provenance',
  wants(file) {
    const { provenance = [], 'check-label': labels = [] } = file.settings.spellings
    const { state } = standingOf(file, 'provenance')
    if (state !== 'open') return state === 'declared'
    if (isTemplate(file)) return false
    if ([...provenance, ...labels].some((name) => file.text().toLowerCase().includes(name))) return true
    return SIGNS.test(file.roughText()) && SIGNS_IN_PLACE.test(file.roughText())
  },
  async read(document, file) {
    const { findProvenance } = await import('./find/provenance.js')
    return findProvenance(document, file.settings, standingOf(file, 'provenance').state === 'declared')
  },
  kind: {
    name: 'provenance',
    why: ({ checks, stamp }) =>
      checks.length > 0
        ? `it has ${counted(checks.length, 'check')}`
        : stamp && 'it has a provenance section with a stamp',
  },
}
