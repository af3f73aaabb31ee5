// Which passages belong to which phase, and which to the test matrix.
import { BOLD_DEPTH, type Section } from '../../markdown/outline.js'
import { memo } from '../../memo.js'
import type { Passage } from './passages.js'
import { headOf, newHead, type PhaseHead } from './phase-names.js'
import { LESSER_WORDS, type Vocabulary } from './vocabulary.js'

export interface Headed {
  readonly head: PhaseHead
  readonly passage: Passage
}

/** All that a document says under one phase's name. It opens where the phase is introduced. */
export interface PhaseText extends Headed {
  /** Every place that opens with its name, such as its line in a status list. */
  readonly heads: Headed[]
  readonly passages: Passage[]
}

export interface Layout {
  readonly phases: readonly PhaseText[]
  /** The test sections that are in no phase. */
  readonly tests: readonly Passage[]
  readonly rest: readonly Passage[]
}

export interface LayoutOptions {
  readonly vocabulary: Vocabulary
  readonly title: Section | undefined
  readonly isDeclared: boolean
}

/** Past this, they are the rows of some data and not the phases of a change. */
const MOST_PHASES = 200
const LESSER_WORD = new RegExp(`^(${LESSER_WORDS})$`)
const ABOUT_PHASES =
  /\b(phas(es?|ed|ing)|milestones|stage[sd]|slices|plan|roll-?out|roadmap|implementation|migration)\b/
const LIST_OF_PHASES = /^(?:\w+ )?(phase|milestone|stage|slice|step)s$/
/** Sections that name phases without introducing them. */
const ASIDE =
  /^(out of scope|non-goals|references|related|see also|change ?log|(revision |version )?history|(table of )?contents|alternatives?|option \w+|(considered|rejected) (options|alternatives))\b/

export function layoutOf(passages: readonly Passage[], options: LayoutOptions): Layout {
  const { vocabulary, title, isDeclared } = options
  const isUnder = (isNamed: (name: string) => boolean): ((section: Section) => boolean) => {
    const answers = new Map<Section, boolean>()
    const ask = (section: Section | undefined): boolean =>
      section !== undefined &&
      memo(answers, section, () => (section !== title && isNamed(section.name)) || ask(section.parent))
    return ask
  }
  const isInTests = isUnder((name) => vocabulary.namesTests(name))
  const isAside = isUnder((name) => ASIDE.test(name))
  const headed = passages.flatMap((passage) => {
    const head = passage.type === 'heading' && passage.section === title ? undefined : headOf(passage, vocabulary)
    return head && !isInTests(passage.section) ? [{ head, passage }] : []
  })
  const usable = headed.filter(
    ({ passage }) => !isAside(passage.section) && (isDeclared || standsOut(passage) || isUnderPlan(passage, title)),
  )
  let chosen = choosePhases(usable.filter(({ head }) => !LESSER_WORD.test(head.word)))
  if (isDeclared && chosen.length < 2) {
    const steps = choosePhases(usable.filter(({ head }) => head.word === 'step'))
    // A spec whose one test section covers a list of tasks is a single phase, and is not held to a matrix.
    const mayGuess = !passages.some(({ section }) => section.parent === title && isInTests(section))
    const guesses = mayGuess ? [choosePhases(usable), numberedPhases(passages)] : []
    chosen = [steps, ...guesses].find((phases) => phases.length > 1) ?? chosen
  }
  return share(passages, chosen.length > MOST_PHASES ? [] : chosen, headed, isInTests)
}

function standsOut({ type, lead, isChecked }: Passage): boolean {
  return type === 'heading' || type === 'row' || lead !== undefined || isChecked !== undefined
}

function isUnderPlan({ section }: Passage, title: Section | undefined): boolean {
  return section !== title && ABOUT_PHASES.test(section.name)
}

/** One word makes a document's phases: headings beat lists, and steps within milestones are not phases too. */
function choosePhases(headed: readonly Headed[]): Headed[] {
  const byWord = new Map<string, Headed[]>()
  for (const one of headed) memo(byWord, one.head.word, () => []).push(one)
  const depthOf = ([first]: Headed[]): number =>
    first?.passage.type === 'heading' ? first.passage.section.depth : BOLD_DEPTH + 1
  const choices = Array.from(byWord.values(), introductionsAmong)
  choices.sort((a, b) => Number(b.length > 1) - Number(a.length > 1) || depthOf(a) - depthOf(b) || b.length - a.length)
  return choices[0] ?? []
}

function introductionsAmong(headed: readonly Headed[]): Headed[] {
  const headings = headed.filter(({ passage }) => passage.type === 'heading')
  // One heading around all the others is their title.
  const [wrapper] = firstOfEach(outermost(headings)).length === 1 ? headings : []
  const inner = firstOfEach(outermost(headings.filter(({ head }) => head.id !== wrapper?.head.id)))
  if (inner.length < 2) return inOrder(firstOfEach([...headings, ...outermost(headed)]), headed)
  // A list of all the phases may have later ones that are not written out yet.
  const lists = new Map<unknown, Headed[]>()
  for (const one of outermost(headed)) if (one.passage.container) memo(lists, one.passage.container, () => []).push(one)
  const overview = [...lists.values()].find(
    (list) => list.length > inner.length && list.length <= MOST_PHASES && hasAll(list, inner),
  )
  const isNew = ({ head }: Headed): boolean => !headings.some((heading) => heading.head.id === head.id)
  return overview ? inOrder(firstOfEach([...inner, ...overview.filter(isNew)]), overview) : inner
}

function hasAll(list: readonly Headed[], wanted: readonly Headed[]): boolean {
  const ids = new Set(list.map(({ head }) => head.id))
  return wanted.every(({ head }) => ids.has(head.id))
}

function outermost(headed: readonly Headed[]): Headed[] {
  let end = 0
  return headed.filter(({ passage }) => passage.at.line > end && (end = passage.endLine))
}

function firstOfEach(headed: readonly Headed[]): Headed[] {
  const seen = new Set<string>()
  return headed.filter(({ head }) => !seen.has(head.id) && seen.add(head.id))
}

function inOrder(chosen: Headed[], model: readonly Headed[]): Headed[] {
  const places = new Map(firstOfEach(model).map(({ head }, index) => [head.id, index]))
  return chosen.sort((a, b) => (places.get(a.head.id) ?? 0) - (places.get(b.head.id) ?? 0))
}

/** The numbered items or headings right under a heading such as "Phases". */
function numberedPhases(passages: readonly Passage[]): Headed[] {
  const found = passages.flatMap((passage) => {
    const { type, section, container, text } = passage
    const word = LIST_OF_PHASES.exec((type === 'heading' ? section.parent : section)?.name ?? '')?.[1]
    const isNumbered = type === 'heading' ? /^\d/.test(text) : container?.type === 'list' && container.ordered
    return word && isNumbered ? [{ passage, head: newHead(word, '', text.replace(/^[\d.)]+ /, '')) }] : []
  })
  return outermost(found).map(({ head, passage }, index) => ({
    passage,
    head: newHead(head.word, String(index + 1), head.rest),
  }))
}

function share(
  passages: readonly Passage[],
  chosen: readonly Headed[],
  headed: readonly Headed[],
  isInTests: (section: Section) => boolean,
): Layout {
  const phases = new Map(chosen.map((one): [string, PhaseText] => [one.head.id, { ...one, heads: [], passages: [] }]))
  const ofWord = [...headed.filter(({ head }) => head.word === chosen[0]?.head.word), ...chosen]
  const heads = new Map(ofWord.filter(({ head }) => phases.has(head.id)).map((one) => [one.passage, one]))
  const [tests, rest]: [Passage[], Passage[]] = [[], []]
  let open: { phase: PhaseText; passage: Passage } | undefined
  for (const passage of passages) {
    const one = heads.get(passage)
    if (open && !reaches(open.passage, passage, one !== undefined)) open = undefined
    const phase = one && phases.get(one.head.id)
    if (phase && (!open || phase.passage === passage)) {
      open = { phase, passage }
      phase.heads.push(one)
    }
    const owner = open?.phase.passages ?? (isInTests(passage.section) ? tests : rest)
    owner.push(passage)
  }
  return { phases: [...phases.values()], tests, rest }
}

/** A bold line has no end of its own: it runs to the next phase or real heading. */
function reaches(opening: Passage, passage: Passage, isHead: boolean): boolean {
  const isBold = opening.type === 'heading' ? opening.section.depth === BOLD_DEPTH : opening.lead !== undefined
  if (!isBold || opening.type === 'item') return passage.at.line <= opening.endLine
  return passage.type === 'heading' ? !isHead && passage.section.depth === BOLD_DEPTH : !isHead
}
