// The pieces of a document that hold running text, each with what stands around it.
import type { Code, Heading, ListItem, Nodes, Paragraph, Table, TableRow } from 'mdast'
import { oncePer } from '../memo.js'
import type { MarkdownDocument } from './document.js'
import type { Section } from './outline.js'
import { plainSpaces } from './text.js'
import { childrenOf, startOf } from './tree.js'

export interface Block<Node extends Nodes = Paragraph | Heading | TableRow> {
  readonly node: Node
  readonly start: number
  readonly source: string
  readonly section: Section
  /** The list items that it lies in, innermost first. */
  readonly items: readonly ListItem[]
  /** The innermost list or table that it lies in. */
  readonly group?: Nodes
  /** What comes just before it, or before its list or table. */
  readonly lead?: Nodes
}

type Around = Pick<Block, 'section' | 'items' | 'group' | 'lead'>

/** Every paragraph, heading and table row, and every fence, in document order. */
export const blocksOf = oncePer((document: MarkdownDocument) => {
  const [prose, fences]: [Block[], Block<Code>[]] = [[], []]
  const gather = (nodes: readonly Nodes[], { section, items, group, lead: above }: Around): void => {
    nodes.forEach((node, index) => {
      const lead = node.type === 'listItem' || node.type === 'tableRow' ? above : (nodes[index - 1] ?? above)
      const start = startOf(node)
      if (node.type === 'code')
        fences.push({ section, items, group, lead, node, start, source: document.sourceOf(node) })
      else if (node.type === 'paragraph' || node.type === 'heading' || node.type === 'tableRow')
        prose.push({ section, items, group, lead, node, start, source: plainSpaces(document.sourceOf(node)) })
      else if (node.type === 'listItem') gather(node.children, { section, items: [node, ...items], group, lead })
      else
        gather(childrenOf(node), {
          section,
          items,
          group: node.type === 'list' || node.type === 'table' ? node : group,
          lead,
        })
    })
  }
  for (const section of document.sections())
    gather(section.heading ? [section.heading, ...section.blocks] : section.blocks, { section, items: [] })
  return { prose, fences }
})

export function tableOf({ group }: Block): Table | undefined {
  return group?.type === 'table' ? group : undefined
}

/** Each line between a fence's marks, as the document has it, with its offset. */
export function linesOfFence({ start, source }: Block<Code>): { text: string; start: number }[] {
  const isFenced = /^\s*(```|~~~)/.test(source)
  let next = start
  const lines = source.split('\n').map((text) => ({ text, start: (next += text.length + 1) - text.length - 1 }))
  return isFenced ? lines.slice(1, /^[\s>]*(```|~~~)/.test(lines.at(-1)?.text ?? '') ? -1 : undefined) : lines
}

/** Source with spaces for emphasis, backticks, tags and the targets of links, so that offsets stay what they were. */
export function withoutMarkup(source: string): string {
  return source.replace(/\]\([^()\s]{0,500}\)|\]\[[^[\]]{0,80}\]|<\/?[a-z]{1,8} ?\/?>|[*`[\]\\\n]/g, (mark) =>
    ' '.repeat(mark.length),
  )
}

/** The titles of a section and of those above it, innermost first. The document's own title is among them. */
export function titlesAbove(section: Section | undefined): string[] {
  return section?.heading ? [section.title, ...titlesAbove(section.parent)] : []
}
