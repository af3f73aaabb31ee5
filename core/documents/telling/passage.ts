// How a document tells of a piece of its text: as true now, as history, as not so, or as an example.
import type { Code, Nodes } from 'mdast'
import type { MarkdownDocument } from '../../markdown/document.js'
import type { Section } from '../../markdown/outline.js'
import { textOf } from '../../markdown/text.js'
import { childrenOf, endOf, startOf } from '../../markdown/tree.js'
import { memo, oncePer } from '../../memo.js'
import { countWhile } from '../../sorted.js'
import {
  introducesPast,
  isDatedNote,
  isEventTitle,
  mentionsRemoval,
  saysNot,
  saysPast,
  saysReaders,
  saysRemoved,
} from './wording.js'

const EXAMPLE = /^\W{0,4}(example|sample)s?\b/i
/** A comment that speaks for more lines of a fence than this is not looked for. */
const MOST_LINES_BACK = 60

/** What lies around an offset. */
export interface Passage {
  readonly section: Section
  /** The nodes that hold it, outermost first. */
  readonly nodes: readonly Nodes[]
  /** Its paragraph, heading or table row. */
  readonly block: Nodes | undefined
}

const passagesIn = oncePer<MarkdownDocument, Map<number, Passage>>(() => new Map())

export function passageAt(document: MarkdownDocument, offset: number): Passage {
  return memo(passagesIn(document), offset, () => findPassage(document, offset))
}

function findPassage(document: MarkdownDocument, offset: number): Passage {
  const sections = document.sections()
  const reached = countWhile(sections, ({ heading }) => !heading || startOf(heading) <= offset)
  const nodes: Nodes[] = []
  for (let node = childAt(document.tree, offset); node; node = childAt(node, offset)) nodes.push(node)
  const block = nodes.find(({ type }) => type === 'paragraph' || type === 'heading' || type === 'tableRow')
  return { section: sections[reached - 1] ?? sections[0], nodes, block }
}

function childAt(parent: Nodes, offset: number): Nodes | undefined {
  const child = childrenOf(parent)[indexAt(parent, offset)]
  return child && offset < endOf(child) ? child : undefined
}

function indexAt(parent: Nodes, offset: number): number {
  return countWhile(childrenOf(parent), (child) => startOf(child) <= offset) - 1
}

/** Whether the text between two offsets is told as history, so that it claims nothing about today. */
export function isToldAsPast(document: MarkdownDocument, start: number, end: number): boolean {
  const { section, nodes, block } = passageAt(document, start)
  if (isAboutPast(section)) return true
  if (nodes.some((node, depth) => putsInPast(document, node, nodes[depth - 1] ?? document.tree, start))) return true
  if (!block) return false
  const source = document.sourceOf(block)
  return isDatedNote(source) || saysPast(source, ...withinBlock(block, nodes, start, end))
}

/** Whether its sentence denies it, or warns against it: "does not run on Node 18", "`--fast` is not supported". */
export function isNegated(document: MarkdownDocument, start: number, end: number): boolean {
  const { nodes, block } = passageAt(document, start)
  return block !== undefined && saysNot(document.sourceOf(block), ...withinBlock(block, nodes, start, end))
}

/** Whether its section or paragraph calls itself an example. */
export function isToldAsExample(document: MarkdownDocument, offset: number): boolean {
  const { section, block } = passageAt(document, offset)
  return EXAMPLE.test(section.name) || (block !== undefined && EXAMPLE.test(document.sourceOf(block)))
}

/** Whether its sentence makes a file the reader's own: "in your `app.js`", "create `app.js`". */
export function isToldAsReaders(document: MarkdownDocument, start: number, end: number, isBareName: boolean): boolean {
  const { nodes, block } = passageAt(document, start)
  return (
    block !== undefined && saysReaders(document.sourceOf(block), ...withinBlock(block, nodes, start, end), isBareName)
  )
}

/** A range counted from the start of its block, and widened to the code span that it lies in. */
function withinBlock(block: Nodes, nodes: readonly Nodes[], start: number, end: number): [number, number] {
  const whole = nodes.find(({ type }) => type === 'inlineCode') ?? nodes.find(({ type }) => type === 'link')
  return [(whole ? startOf(whole) : start) - startOf(block), (whole ? endOf(whole) : end) - startOf(block)]
}

const isAboutPast: (section: Section) => boolean = oncePer(
  ({ depth, parent, name, title }: Section): boolean =>
    depth > 1 && (introducesPast(name) || isEventTitle(title) || (parent !== undefined && isAboutPast(parent))),
)

function putsInPast(document: MarkdownDocument, node: Nodes, parent: Nodes, offset: number): boolean {
  if (node.type === 'delete' || (node.type === 'listItem' && node.checked === true)) return true
  if (node.type === 'code' && isUnderRemovalComment(document, node, offset)) return true
  if (node.type === 'tableRow') {
    const header = childrenOf(childrenOf(parent)[0] ?? node)[indexAt(node, offset)]
    return header !== undefined && introducesPast(textOf(header))
  }
  const lead = /^(list|table|code)$/.test(node.type) ? childrenOf(parent)[indexAt(parent, offset) - 1] : undefined
  return lead?.type === 'paragraph' && leadsInToPast(lead)
}

/** "These were removed:" speaks for the list, table or fence that follows. */
const leadsInToPast = oncePer((lead: Nodes): boolean => {
  const text = textOf(lead)
  return /:\W{0,3}$/.test(text) && saysRemoved(text, text.length, text.length)
})

/** A comment in a fence speaks for its own line, or for those below it up to the next comment or gap. */
function isUnderRemovalComment(document: MarkdownDocument, code: Code, offset: number): boolean {
  const { line } = document.pointAt(offset)
  if (mentionsRemoval(/\s(?:#|\/\/)(.*)/.exec(document.lineText(line))?.[1] ?? '')) return true
  const first = Math.max(code.position?.start.line ?? 1, line - MOST_LINES_BACK)
  for (let above = line; above >= first; above--) {
    const text = document.lineText(above).trim()
    if (text === '' || /^(#|\/\/)/.test(text)) return mentionsRemoval(text)
  }
  return false
}
