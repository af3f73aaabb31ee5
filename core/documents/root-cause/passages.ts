import type { MarkdownDocument } from '../../markdown/document.js'
import { BOLD_DEPTH, blocksUnder, type Section } from '../../markdown/outline.js'
import { readTable } from '../../markdown/tables.js'
import { normalName, textOf } from '../../markdown/text.js'
import { endLineOf, nodesOfType, pointOf, type Point } from '../../markdown/tree.js'
import { once } from '../../memo.js'

const NOT_MANIFEST = /\b(does|did) not manifest (when|with|on|in|if)\b[^\n]{3,}/i

/** Something named in a document: a section, a labelled field, or a table row of two cells. */
export interface Passage {
  /** As `normalName` gives it, up to a colon or a note in brackets. */
  readonly name: string
  /** The heading or label in full. */
  readonly label: string
  readonly at: Point
  readonly endLine: number
  readonly section?: Section
  readonly text: () => string
}

/** In document order. */
export function passagesOf(document: MarkdownDocument): Passage[] {
  const sections = document.sections().slice(1).map(ofSection)
  const boldLines = new Set(sections.filter(({ section }) => section?.depth === BOLD_DEPTH).map(({ at }) => at.line))
  const fields = document
    .fields()
    .filter(({ at }) => !boldLines.has(at.line))
    .map(({ name, label, at, endLine, value }) => ({ name, label, at, endLine, text: () => value }))
  const rows = nodesOfType(document.tree.children, 'table')
    .map((node) => readTable(node, document.text))
    .flatMap(({ columns, rows }) => (columns.length === 2 ? rows : []))
    .map(({ at, cells: [label, value] }) => {
      const text = (): string => value?.text ?? ''
      return { name: normalName(label?.text ?? ''), label: label?.text ?? '', at, endLine: at.line, text }
    })
  // This one phrase introduces negatives without being a label.
  const sentences = nodesOfType([document.tree], 'paragraph').flatMap((node) => {
    const text = NOT_MANIFEST.exec(textOf(node))?.[0]
    return text
      ? { name: 'does not manifest', label: '', at: pointOf(node), endLine: endLineOf(node), text: () => text }
      : []
  })
  return [...sections, ...fields, ...rows, ...sentences].sort((a, b) => a.at.line - b.at.line)
}

/** What a heading says after its name, as in "Root cause: the cap is read early". */
export function besideName(title: string): string {
  return /(?:[:：]| [—–-]) (.*)/s.exec(title)?.[1] ?? ''
}

function ofSection(section: Section): Passage {
  const { title, at, endLine } = section
  const text = once(() => `${besideName(title)}\n${textOf(blocksUnder(section))}`.trim())
  return { name: section.name.replace(/(:| [—–-]) .*| ?\(.*/, ''), label: title, at, endLine, section, text }
}

export function isInside(passage: Passage, outer: Pick<Passage, 'at' | 'endLine'>): boolean {
  return passage !== outer && passage.at.line >= outer.at.line && passage.at.line <= outer.endLine
}
