import type { Heading, Paragraph, Root, RootContent } from 'mdast'
import { isPlaceholder, normalName, textOf, withoutComments } from './text.js'
import { FIRST_POINT, endLineOf, pointOf, type Point } from './tree.js'

/** The depth of a bold line that stands in for a heading. */
export const BOLD_DEPTH = 7

export interface Section {
  /** The heading's text. */
  readonly title: string
  /** The title as `normalName` gives it. */
  readonly name: string
  /** 0 for the whole document. */
  readonly depth: number
  readonly heading: Heading | Paragraph | undefined
  readonly at: Point
  /** Its last line, child sections included. */
  endLine: number
  readonly parent: Section | undefined
  readonly children: Section[]
  /** What stands between its heading and the next. */
  readonly blocks: RootContent[]
}

/** Every section in document order. The first is the whole document. */
export function outlineOf(tree: Root): [Section, ...Section[]] {
  const whole = newSection(undefined, 0, undefined)
  const sections: [Section, ...Section[]] = [whole]
  let current = whole
  for (const node of tree.children) {
    if (node.type === 'heading' || (node.type === 'paragraph' && isBoldLine(node))) {
      const depth = node.type === 'heading' ? node.depth : BOLD_DEPTH
      while (current.parent && current.depth >= depth) current = current.parent
      current = newSection(node, depth, current)
      sections.push(current)
    } else if (node.type !== 'yaml') {
      current.blocks.push(node)
    }
    for (let open: Section | undefined = current; open; open = open.parent) open.endLine = endLineOf(node)
  }
  return sections
}

function newSection(heading: Section['heading'], depth: number, parent: Section | undefined): Section {
  const title = heading ? withoutComments(textOf(heading)).trim() : ''
  const at = heading ? pointOf(heading) : FIRST_POINT
  const name = normalName(title)
  const section: Section = { title, name, depth, heading, at, endLine: at.line, parent, children: [], blocks: [] }
  parent?.children.push(section)
  return section
}

function isBoldLine(paragraph: Paragraph): boolean {
  const bold = paragraph.children.filter((child) => child.type === 'strong')
  if (bold.length !== 1 || pointOf(paragraph).line !== endLineOf(paragraph)) return false
  const around = paragraph.children.filter((child) => child.type !== 'strong')
  return !/\p{L}|`/u.test(textOf(around)) && !/\d/.test(textOf(paragraph.children.slice(1).filter(isText)))
}

function isText(node: RootContent): boolean {
  return node.type === 'text'
}

/** The section and all that lie below it, in document order. */
export function sectionsUnder(section: Section): Section[] {
  return [section, ...section.children.flatMap(sectionsUnder)]
}

/** Everything below a section's heading, child headings included. */
export function blocksUnder(section: Section): RootContent[] {
  return sectionsUnder(section).flatMap((part) =>
    part === section || !part.heading ? part.blocks : [part.heading, ...part.blocks],
  )
}

/** Whether a section says anything, itself or under its child headings. A bold line is content too. */
export function hasContent(section: Section): boolean {
  return sectionsUnder(section).some(
    (part) =>
      part.blocks.some((block) => !isPlaceholder(textOf(block))) ||
      (part !== section && part.depth === BOLD_DEPTH && part.blocks.length === 0 && !isPlaceholder(part.title)),
  )
}
