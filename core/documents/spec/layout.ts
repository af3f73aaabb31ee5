// Which passages belong to which phase, and which to the test matrix.
import type { Section } from '../../markdown/outline.js'
import { introductionsIn, type Headed } from './introductions.js'
import type { Passage } from './passages.js'
import { headOf, milestoneOf, type PhaseHead } from './phase-names.js'
import { isRealHeading, testPartsOf, type TestPart } from './test-parts.js'
import type { Vocabulary } from './vocabulary.js'

/** All that a document says under one phase's name. Its own `passage` is where the phase is introduced. */
export interface PhaseText extends Headed {
  /** Every place that opens with its name, such as its line in a status list. */
  readonly heads: Headed[]
  readonly passages: Passage[]
}

export interface Layout {
  readonly phases: readonly PhaseText[]
  /** The test sections and labels that are no phase's own. */
  readonly tests: readonly TestPart[]
  readonly rest: readonly Passage[]
}

export interface LayoutOptions {
  readonly vocabulary: Vocabulary
  readonly title: Section | undefined
  readonly isDeclared: boolean
}

export function layoutOf(passages: readonly Passage[], { vocabulary, title, isDeclared }: LayoutOptions): Layout {
  const hasMilestones = isDeclared || passages.some(speaksOfMilestones)
  const heads = new Map<Passage, PhaseHead>()
  for (const passage of passages) {
    if (passage.type === 'heading' && passage.section === title) continue
    const head = headOf(passage, vocabulary) ?? (hasMilestones ? milestoneOf(passage) : undefined)
    if (head) heads.set(passage, head)
  }
  const testParts = testPartsOf(passages, heads, vocabulary, title)
  const headed = [...heads].flatMap(([passage, head]) => (testParts.has(passage) ? [] : { head, passage }))
  const hasTestSection = [...testParts.values()].some(
    ({ opening }) =>
      isRealHeading(opening) && [title, undefined].some((top) => opening.section.parent?.heading === top?.heading),
  )
  return share(passages, introductionsIn(passages, headed, { title, isDeclared, hasTestSection }), headed, testParts)
}

function speaksOfMilestones({ type, text, row }: Passage): boolean {
  return type === 'heading'
    ? /\bmilestones\b/i.test(text)
    : row?.table.columns.slice(0, 2).includes('milestone') === true
}

function share(
  passages: readonly Passage[],
  chosen: readonly Headed[],
  headed: readonly Headed[],
  testParts: ReadonlyMap<Passage, TestPart>,
): Layout {
  const phases = new Map(chosen.map((one): [string, PhaseText] => [one.head.id, { ...one, heads: [], passages: [] }]))
  const ofWord = [...headed.filter(({ head }) => head.word === chosen[0]?.head.word), ...chosen]
  const heads = new Map(ofWord.filter(({ head }) => phases.has(head.id)).map((one) => [one.passage, one]))
  const tests = new Set<TestPart>()
  const rest: Passage[] = []
  let open: { phase: PhaseText; passage: Passage } | undefined
  for (const passage of passages) {
    const [one, part] = [heads.get(passage), testParts.get(passage)]
    if (open && !reaches(open.passage, passage, one !== undefined)) open = undefined
    const phase = one && phases.get(one.head.id)
    if (phase && (!open || phase.passage === passage)) {
      open = { phase, passage }
      phase.heads.push(one)
    }
    if (part && (!open || part.isMatrix)) tests.add(part)
    // Under its own heading, a phase's "Tests" are its own, whatever other phases they name.
    const isOwn = !part?.isMatrix || !/matri|plan/i.test(part.title)
    if (open && isOwn) open.phase.passages.push(passage)
    else if (!part) rest.push(passage)
  }
  return { phases: [...phases.values()], tests: [...tests], rest }
}

/** A bold line has no end of its own: it runs to the next phase or real heading. */
function reaches(opening: Passage, passage: Passage, isHead: boolean): boolean {
  const isBold =
    opening.type === 'heading' ? !isRealHeading(opening) : opening.type === 'prose' && opening.lead !== undefined
  return isBold ? !isHead && !isRealHeading(passage) : passage.at.line <= opening.endLine
}
