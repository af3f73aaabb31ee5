// A document as one flat run of text, so that a phase can be a heading, a bullet or a row alike.
import type { ListItem, Nodes, Paragraph } from 'mdast'
import type { MarkdownDocument } from '../../markdown/document.js'
import { paragraphLines, type TextLine } from '../../markdown/lines.js'
import type { Section } from '../../markdown/outline.js'
import { readTable, type Table } from '../../markdown/tables.js'
import { textOf, withoutComments } from '../../markdown/text.js'
import { childrenOf, endLineOf, pointOf, type Point } from '../../markdown/tree.js'

export interface Passage {
  readonly type: 'heading' | 'item' | 'prose' | 'row' | 'code'
  /** On one line, but for code. */
  readonly text: string
  readonly at: Point
  /** The last line of what it introduces: a heading's section, or an item's nested blocks. */
  readonly endLine: number
  /** A heading is in its own section. */
  readonly section: Section
  /** The bold text that it opens with. */
  readonly lead?: string
  /** Of a task item. */
  readonly isChecked?: boolean
  /** True if it stands below the first line of a list item. */
  readonly isNested?: boolean
  /** The list or table that it stands in. */
  readonly container?: Nodes
  readonly row?: { readonly table: Table; readonly cells: readonly string[] }
}

/** A line that starts afresh, where others only continue a wrapped sentence. */
const LABELLED_LINE = /^[^\p{L}\p{N}`(]{0,8}\p{Lu}[^:.,]{0,48}(:|\s[—–]\s)/u

export function passagesOf(document: MarkdownDocument): Passage[] {
  const passages: Passage[] = []
  let depth = 0
  const add = (node: Nodes, section: Section, item?: ListItem, container?: Nodes): void => {
    if (node.type === 'paragraph') {
      for (const [index, { text, at, lead }] of statementsOf(node).entries()) {
        const opening = index === 0 && item && { endLine: endLineOf(item), isChecked: item.checked ?? undefined }
        const own = opening ? { ...opening, at: pointOf(item), container } : { at, endLine: at.line }
        passages.push({
          type: opening ? 'item' : 'prose',
          text,
          section,
          lead,
          isNested: depth > (opening ? 1 : 0),
          ...own,
        })
      }
    } else if (node.type === 'table') {
      const table = readTable(node, document.text)
      for (const { at, cells: found } of table.rows) {
        const cells = found.map((cell) => cell.text)
        const text = cells.join(' | ')
        passages.push({ type: 'row', text, at, endLine: at.line, section, container: node, row: { table, cells } })
      }
    } else if (node.type === 'code' || node.type === 'html' || node.type === 'heading') {
      const [type, text] = [node.type === 'code' ? 'code' : 'prose', textOf(node).trim()] as const
      if (text) passages.push({ type, text, at: pointOf(node), endLine: endLineOf(node), section })
    } else if (node.type === 'list') {
      depth++
      for (const entry of node.children)
        entry.children.forEach((child, index) => add(child, section, index === 0 ? entry : undefined, node))
      depth--
    } else {
      for (const child of childrenOf(node)) add(child, section)
    }
  }
  for (const section of document.sections()) {
    const { heading, title: text, at, endLine } = section
    if (heading) passages.push({ type: 'heading', text, at, endLine, section })
    for (const block of section.blocks) add(block, section)
  }
  return passages
}

function statementsOf(paragraph: Paragraph): TextLine[] {
  const statements: TextLine[] = []
  for (const line of paragraphLines(paragraph)) {
    const last = statements.at(-1)
    if (last && !LABELLED_LINE.test(line.text) && !/^\p{Lu}/u.test(line.lead ?? '')) last.text += ` ${line.text}`
    else statements.push({ ...line })
  }
  return statements.map((line) => ({ ...line, text: withoutComments(line.text).trim() }))
}

/** The sentences of prose, less what is struck through. A row's cells follow their column's name, as labels do. */
export function sentencesOf(passages: readonly Passage[]): string[] {
  return passages.flatMap(({ type, text, row }) => {
    if (type === 'code') return []
    const parts = row ? row.cells.map((cell, index) => `${row.table.columns[index]?.slice(0, 60)}: ${cell}`) : [text]
    return parts.flatMap((part) => part.replace(/~~[^~]*~~/g, '').split(/(?<=[.!?;]) /))
  })
}

/** The document's own title: a first heading that has no peer. */
export function titleSectionOf(document: MarkdownDocument): Section | undefined {
  const [, first, ...others] = document.sections()
  return first?.depth === 1 && others.every(({ depth }) => depth > 1) ? first : undefined
}

/** "Tests: a job round-trips" as its label and what follows. A heading is all label. */
export function labelOf({ type, text, lead }: Passage): [label: string, value: string] | undefined {
  if (type === 'code' || type === 'row') return undefined
  const [opening, label] = /^([^:：]{1,80})[:：](?!\S)/.exec(text) ?? []
  if (lead && text.startsWith(lead) && lead.length < (label?.length ?? Infinity)) return [lead, text.slice(lead.length)]
  if (opening && label) return [label, text.slice(opening.length)]
  return type === 'heading' ? [text, ''] : undefined
}

/** The last line of what a label with nothing beside it introduces. */
export function endOfIntroduced(label: Passage, next: Passage | undefined): number {
  if (label.type === 'heading' || label.endLine > label.at.line || !next || next.type === 'heading')
    return label.endLine
  return label.type === 'item' ? label.endLine : (next.container?.position?.end.line ?? next.endLine)
}
