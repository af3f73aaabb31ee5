import { excerpt } from '../../wording.js'
import type { Adr, Decision } from './types.js'

/** "ADR-0007", or the title of a decision that has no number. */
export function nameOfDecision({ label, title }: Decision): string {
  return label ?? `"${excerpt(title, 60)}"`
}

/** What tells a decision from the others in its file. A new title or file name does not change it. */
export function subjectOf({ isCollection }: Adr, { serial }: Decision): string {
  return isCollection ? `decision ${serial}` : 'decision'
}
