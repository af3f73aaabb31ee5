// The parts of a document that stand under a test heading or label.
import { BOLD_DEPTH, type Section } from '../../markdown/outline.js'
import { normalName } from '../../markdown/text.js'
import { endOfIntroduced, labelOf, type Passage } from './passages.js'
import type { PhaseHead } from './phase-names.js'
import type { Vocabulary } from './vocabulary.js'

export interface TestPart {
  readonly title: string
  readonly opening: Passage
  readonly passages: Passage[]
  /** True if it has lines for phases, and so is the whole spec's even where it is nested in the last phase. */
  isMatrix: boolean
}

/** The outermost test part of each passage that is in one. */
export function testPartsOf(
  passages: readonly Passage[],
  heads: ReadonlyMap<Passage, PhaseHead>,
  vocabulary: Vocabulary,
  title: Section | undefined,
): ReadonlyMap<Passage, TestPart> {
  const parts = new Map<Passage, TestPart>()
  const known = new Set<string>()
  let open: { part: TestPart; endLine: number } | undefined
  for (const [index, passage] of passages.entries()) {
    const head = heads.get(passage)
    if (open && passage.at.line > open.endLine) open = undefined
    // Only a real heading has a sure end. Under anything less, a new phase or another bold label starts afresh.
    const startsAfresh = passage.type === 'prose' && (head ? !known.has(head.id) : passage.lead !== undefined)
    if (open && startsAfresh && open.part.passages.length > 1 && !isRealHeading(open.part.opening)) open = undefined
    if (!open && head) known.add(head.id)
    // "Phase 1: Schema and verification" is a phase, whatever it is about.
    const isTitle = passage.type === 'heading' && passage.section === title
    const [label, value = ''] = (!open && !head && !isTitle && labelOf(passage)) || []
    if (label !== undefined && vocabulary.namesTests(normalName(label))) {
      const endLine = /\p{L}/u.test(value) ? passage.endLine : endOfIntroduced(passage, passages[index + 1])
      open = { part: { title: label, opening: passage, passages: [], isMatrix: false }, endLine }
    }
    if (!open) continue
    open.part.passages.push(passage)
    open.part.isMatrix ||= head !== undefined || /^phases \w/i.test(passage.text)
    parts.set(passage, open.part)
  }
  return parts
}

export function isRealHeading({ type, section }: Passage): boolean {
  return type === 'heading' && section.depth < BOLD_DEPTH
}
