// Finds a log's entries, each still on its own.
import type { MarkdownDocument } from '../../markdown/document.js'
import { BOLD_DEPTH, type Section } from '../../markdown/outline.js'
import { readTable, type Table } from '../../markdown/tables.js'
import { endLineOf, nodesOfType } from '../../markdown/tree.js'
import type { DocumentSettings } from '../settings.js'
import { isPending, roleOf } from './labels.js'
import { predictionOf, type Entry, type EntryName } from './model.js'
import { dateIn, entryNameOf, isAside, isTitledAsAside } from './names.js'
import { Statements, statementsIn } from './statements.js'

export interface Draft extends Pick<Entry, 'form' | 'depth' | 'at' | 'endLine'> {
  readonly name: EntryName
  readonly statements: Statements
}

/** A heading that is named like an entry. */
interface Candidate {
  readonly name: EntryName
  readonly section: Section
  /** Its own, and those below it that belong to no other candidate. */
  readonly sections: Section[]
  readonly children: Candidate[]
  readonly rows: Draft[]
  endLine: number
}

const ID_COLUMN = /^(|no|id|n|(iteration|iter|experiment|exp|round|lap|run)( ?(#|no|id))?)$/

export function draftsOf(document: MarkdownDocument, settings: DocumentSettings): Draft[] {
  const outermost: Candidate[] = []
  const looseRows: Draft[] = []
  const open: Candidate[] = []
  for (const section of document.sections()) {
    const name = entryNameOf(section.title, settings)
    // Every bold line has one depth, so only another entry or a real heading ends an entry that is one.
    const staysInside = section.depth === BOLD_DEPTH && !name
    while (!staysInside && (open.at(-1)?.section.depth ?? -1) >= section.depth) open.pop()
    if (name) {
      const candidate = { name, section, sections: [], children: [], rows: [], endLine: section.endLine }
      ;(open.at(-1)?.children ?? outermost).push(candidate)
      open.push(candidate)
    }
    const owner = open.at(-1)
    owner?.sections.push(section)
    if (owner) owner.endLine = Math.max(owner.endLine, section.endLine)
    for (const node of nodesOfType(section.blocks, 'table')) {
      const table = readTable(node, document.text)
      const rows = owner ? owner.rows : looseRows
      if (listsEntries(table, settings, owner !== undefined || isInAside(section)))
        for (const row of rowsOf(table, section, settings)) rows.push(row)
    }
  }
  const headed = outermost.flatMap((candidate) => resolve(candidate, document, settings))
  return [...headed, ...looseRows].sort((a, b) => a.at.line - b.at.line)
}

/** A heading with entries below it is an entry too only if it makes a claim of its own. */
function resolve(candidate: Candidate, document: MarkdownDocument, settings: DocumentSettings): Draft[] {
  const { name, section, sections, endLine } = candidate
  const statements = statementsIn(document, sections, settings, (table) => !listsEntries(table, settings, true))
  const predicts = predictionOf(statements.byRole) !== undefined
  const below = [...candidate.children.flatMap((child) => resolve(child, document, settings)), ...candidate.rows]
  const separate = below.filter((draft) => {
    const isPart = predicts
      ? !predictionOf(draft.statements.byRole)
      : statements.isLabelled && !draft.statements.isLabelled
    if (isPart) statements.absorb(draft.statements)
    else draft.statements.date ??= name.date
    return !isPart
  })
  const isSetAside = isAside(section.title) || isTitledAsAside(name)
  const isUnderAside = isInAside(section.parent) && !statements.isLabelled
  if ((isSetAside && !predicts) || isUnderAside) return separate
  if (separate.length > 0 && !(predicts && statements.byRole.got)) return separate
  statements.isPending ||= isPending(/[([—–]([^([—–]*)$/.exec(name.title)?.[1] ?? name.title) || isPlanned(section)
  return [{ name, statements, form: 'heading', depth: section.depth, at: section.at, endLine }, ...separate]
}

function isInAside(section: Section | undefined): boolean {
  return section !== undefined && section.depth > 1 && (isAside(section.title) || isInAside(section.parent))
}

function isPlanned({ name, parent }: Section): boolean {
  return [name, parent?.name ?? ''].some((one) => /^(next|planned|upcoming|backlog)\b/.test(one))
}

/** Inside an entry or a status section, a table with a row for each metric is part of that. */
function listsEntries({ columns }: Table, settings: DocumentSettings, needsIdColumn: boolean): boolean {
  const roles = columns.map((name) => roleOf(name, settings))
  if (!roles.includes('got') || !(roles.includes('expected') || roles.includes('hypothesis'))) return false
  return !needsIdColumn || /^(iteration|iter|experiment|exp|round|lap|run|date)\b/.test(columns[0] ?? '')
}

function rowsOf({ columns, header, rows }: Table, { depth }: Section, settings: DocumentSettings): Draft[] {
  const roles = columns.map((name) => roleOf(name, settings))
  const naming = [...columns.keys()].filter((index) => !roles[index])
  const isNumbered = ID_COLUMN.test(columns[0] ?? '') || settings.spellings.entry?.includes(columns[0] ?? '')
  const word = (isNumbered && /^\p{L}{3,}/u.exec(header.cells[0]?.text ?? '')?.[0]) || 'Row'
  const filled = rows.filter(({ cells }) => cells.some(({ text }) => /[\p{L}\p{N}]/u.test(text)))
  return filled.flatMap(({ cells, at }, order): Draft[] => {
    const statements = new Statements(settings)
    columns.forEach((name, index) => {
      statements.addLabelled(name, cells[index]?.text ?? '', at)
    })
    const [first = '', ...rest] = naming.map((index) => cells[index]?.text.slice(0, 300) ?? '')
    const title =
      rest.find((text, index) => text && !dateIn(text) && columns[naming[index + 1] ?? 0] !== 'status') ?? ''
    const name = nameOfRow(first || String(order + 1), word, settings)
    const draft: Draft = {
      name: { ...name, title: name.title || title },
      statements,
      form: 'row',
      depth,
      at,
      endLine: at.line,
    }
    const isBaseline = isTitledAsAside(draft.name) || isTitledAsAside({ id: first, title: first })
    // A row with nothing in either column heads a group of rows, or totals them.
    const isDivider = cells.filter(({ text }) => text !== '').length === 1 && name.number === undefined && first !== ''
    return (isBaseline || isDivider) && !predictionOf(statements.byRole) ? [] : [draft]
  })
}

function nameOfRow(cell: string, word: string, settings: DocumentSettings): EntryName {
  const [, id, number, title = ''] =
    /^(#?[a-z]{0,3}-?(\d{1,9}(?:\.\d{1,4})?)[a-z]?)(?:(?::| [—–-]) (.*))?$/i.exec(cell) ?? []
  if (number === undefined) return entryNameOf(cell, settings) ?? { id: cell, title: '' }
  return { id: `${word} ${id}`, title, series: word.toLowerCase(), number: Number(number) }
}

/** For a folder that keeps a file for each entry. */
export function draftOfWhole(document: MarkdownDocument, name: EntryName, settings: DocumentSettings): Draft {
  const sections = document.sections()
  const statements = statementsIn(document, sections, settings, () => true)
  const at = sections[1]?.at ?? sections[0].at
  return { name, statements, form: 'heading', depth: 0, at, endLine: endLineOf(document.tree) }
}
