// The tests of a phase, and the lines of a test matrix.
import { isPlaceholder, normalName } from '../../markdown/text.js'
import { excerpt } from '../../wording.js'
import type { PhaseText } from './layout.js'
import type { MatrixLine, PhaseRange, PhaseTest } from './model.js'
import type { Passage } from './passages.js'
import { headOf, isPhaseColumn, phasesNamedIn } from './phase-names.js'
import type { Vocabulary } from './vocabulary.js'

const LONGEST_TEST = 200
const MOST_MENTIONS = 12
const IMPORTANT =
  /\b(most important|important one|critical one|one that matters)\b|\((important|critical|key)\)|[★⭐]/iu
const SPEAKS_OF_TESTS =
  /\b(re-?)?(test(s|ed|ing)?|verif(y|ies|ied|ying|ications?)|validat(es?|ed|ing|ions?)|acceptance|checkpoints?|(exit|success) (criteria|criterion|metrics?)|done when|definition of done|tdd|e2e|qa|pytest|vitest|jest)\b/i
const RUNS_TESTS = /\b(tests?|pytest|vitest|jest|rspec|ctest|phpunit|playwright)\b|[a-z]Tests?\b/
const DENIES_TESTS = /\b(no|without|not) (new |automated |unit )?test(s|ed|ing)?\b/gi
const OWES_NONE =
  /\b(set[ -]?up|scaffold(ing)?|bootstrap|prerequisites?|prep(aration)?|pre-?flight|docs?|document(ation)?|readme|changelog|release notes|research|discovery|investigation|spike|planning|polish)\b|^design\b/i

function newTest(text: string, { at }: Passage, form: PhaseTest['form'], isImportant = false): PhaseTest {
  return { text: excerpt(text, LONGEST_TEST), line: at.line, form, isImportant: isImportant || IMPORTANT.test(text) }
}

function saysSomething(text: string): boolean {
  return /\p{L}/u.test(text) && !isPlaceholder(text) && !/^\W*(none( yet)?|no)\W*$/i.test(text)
}

/** "Tests: a job round-trips" as its label and what follows. A heading is all label. */
function labelled({ type, text, lead }: Passage): [label: string, value: string] | undefined {
  if (type === 'code' || type === 'row') return undefined
  const [opening, label] = /^([^:：]{1,80})[:：](?!\S)/.exec(text) ?? []
  if (lead && text.startsWith(lead) && lead.length < (label?.length ?? Infinity)) return [lead, text.slice(lead.length)]
  if (opening && label) return [label, text.slice(opening.length)]
  return type === 'heading' ? [text, ''] : undefined
}

/** What stands under a phase's test labels and columns, or failing that, where it speaks of tests. */
export function testsOf({ passages, heads }: PhaseText, vocabulary: Vocabulary): PhaseTest[] {
  const openings = new Set(heads.map(({ passage }) => passage))
  const tests: PhaseTest[] = []
  const mentions: PhaseTest[] = []
  let [testsUntil, takenUntil] = [0, 0]
  for (const [index, passage] of passages.entries()) {
    const { text, type, at, row } = passage
    const [label, value = ''] = (openings.has(passage) ? trailingLabel(text, vocabulary) : labelled(passage)) ?? []
    if (at.line <= takenUntil) continue
    if (label !== undefined && vocabulary.namesTests(normalName(label))) {
      if (saysSomething(value)) tests.push(newTest(value.replace(/^[\s:—–-]+/, ''), passage, 'label'))
      if (type === 'item' && saysSomething(value)) takenUntil = passage.endLine
      else if (type === 'heading' || !/\p{L}/u.test(value))
        testsUntil = Math.max(testsUntil, endOfIntroduced(passage, passages[index + 1]))
    } else if (at.line <= testsUntil && !openings.has(passage)) {
      if (type === 'heading' || !saysSomething(text)) continue
      tests.push(newTest(text, passage, 'label'))
      if (type === 'item') takenUntil = passage.endLine
    } else {
      const cells = row?.cells.filter((_, column) => vocabulary.namesTests(row.table.columns[column] ?? '')) ?? []
      for (const cell of cells.filter(saysSomething)) tests.push(newTest(cell, passage, 'label'))
      if (mentions.length < MOST_MENTIONS && speaksOfTests(passage)) mentions.push(newTest(text, passage, 'mention'))
    }
  }
  return tests.length > 0 ? tests : mentions
}

/** A phase that is one bullet has its label on the same line: "Phase A: add the table. Tests: a job round-trips." */
function trailingLabel(text: string, vocabulary: Vocabulary): [label: string, value: string] | undefined {
  for (const found of text.matchAll(/[.;] (\p{L}[\p{L} -]{1,30}): /gu)) {
    const [written, label = ''] = found
    if (vocabulary.namesTests(normalName(label))) return [label, text.slice(found.index + written.length)]
  }
  return undefined
}

function endOfIntroduced(label: Passage, next: Passage | undefined): number {
  if (label.type === 'heading' || label.endLine > label.at.line || !next || next.type === 'heading')
    return label.endLine
  return label.type === 'item' ? label.endLine : (next.container?.position?.end.line ?? next.endLine)
}

function speaksOfTests({ type, text }: Passage): boolean {
  if (type === 'code') return RUNS_TESTS.test(text)
  const parts = text.replace(DENIES_TESTS, '').split('`')
  return parts.some((part, index) => (index % 2 === 0 ? SPEAKS_OF_TESTS : RUNS_TESTS).test(part))
}

/** Set-up and docs change no behaviour, and a phase that is testing is its own test. */
export function owesTests(title: string): boolean {
  const opening = title.slice(0, 60)
  return !OWES_NONE.test(opening) && !/\b(tests|testing|verification|regression)\b/i.test(opening)
}

/** The lines of test sections that name phases, themselves or through the heading or bullet above them. */
export function matrixOf(passages: readonly Passage[], vocabulary: Vocabulary): MatrixLine[] {
  const lines: MatrixLine[] = []
  let above: { covers: PhaseRange[]; endLine: number; isImportant: boolean } | undefined
  for (const [index, passage] of passages.entries()) {
    if (above && passage.at.line > above.endLine) above = undefined
    const add = (text: string, covers: PhaseRange[], isImportant = false): void => {
      const isMarked = isImportant || IMPORTANT.test(passage.text)
      if (covers.length > 0 && saysSomething(text))
        lines.push({ ...newTest(text, passage, 'matrix', isMarked), covers })
    }
    if (passage.row) {
      for (const [text, covers] of rowTests(passage.row, vocabulary))
        add(text, covers.length > 0 ? covers : (above?.covers ?? []), above?.isImportant)
      continue
    }
    const named = phasesNamedIn(passage.text, vocabulary)
    const text = withoutPhaseLabel(passage, vocabulary)
    const introduces = passage.type === 'heading' || !/\p{L}/u.test(text) || text.endsWith(':')
    if (named.length > 0 && introduces) {
      const endLine = endOfIntroduced(passage, passages[index + 1])
      above = { covers: named, endLine, isImportant: IMPORTANT.test(passage.text) }
    } else if (passage.type !== 'heading') {
      add(text, [...named, ...(above?.covers ?? [])], above?.isImportant)
    }
  }
  return lines
}

function withoutPhaseLabel(passage: Passage, vocabulary: Vocabulary): string {
  const [label = '', value = ''] = labelled(passage) ?? []
  const text = phasesNamedIn(`${label}:`, vocabulary).length > 0 ? value : headOf(passage, vocabulary)?.rest
  return (text ?? passage.text).replace(/^( ?\([^()]{0,80}\))?[\s:.—–-]*/, '')
}

/** A row names its phases in a cell, or has a cell under each phase's column. */
function rowTests({ table, cells }: NonNullable<Passage['row']>, vocabulary: Vocabulary): [string, PhaseRange[]][] {
  const named = cells.map((cell, column) =>
    phasesNamedIn(cell, vocabulary, isPhaseColumn(table.columns[column] ?? '', vocabulary)),
  )
  const byColumn = cells.flatMap((cell, column): [string, PhaseRange[]][] => {
    const covers = phasesNamedIn(table.header.cells[column]?.text.slice(0, 80) ?? '', vocabulary)
    if (covers.length === 0) return []
    return /^([x✓✔✅●]\ufe0f?|yes)$/iu.test(cell) ? [[cells[0] ?? '', covers]] : [[cell, covers]]
  })
  if (byColumn.length > 0) return byColumn
  const phaseColumn = named.findIndex((ranges, column) => ranges.length > 0 && (cells[column]?.length ?? 0) < 60)
  const others = cells.filter((cell, column) => column !== phaseColumn && saysSomething(cell))
  return [[others.join(' · '), named.flat()]]
}
