import type { Nodes } from 'mdast'
import { codeLines, paragraphLines, type TextLine } from './lines.js'
import { normalName, textOf } from './text.js'
import { childrenOf, endLineOf, visit, type Point } from './tree.js'

/** A label and what it introduces: `**X:** …`, `**X**: …`, `**X.** …`, `**X (note):** …`, `- X: …` or `X: …`. */
export interface Field {
  readonly label: string
  /** The label as `normalName` gives it, without its note. */
  readonly name: string
  /** What stands in brackets after the label. */
  readonly note: string | undefined
  /**
   * The rest of its line and the lines up to the next label. The last label of a list item also has the rest of the
   * item, and one with nothing beside it has the block that follows.
   */
  readonly value: string
  readonly at: Point
  readonly endLine: number
  readonly isBold: boolean
  /** The paragraph or fence that it stands in. */
  readonly block: Nodes
}

const PLAIN_FENCE = /^(|text|txt|plain|plaintext|none)$/i
const PLAIN_LABEL = /^[^\p{L}\p{N}`]{0,8}(\p{L}[\p{L}\p{N} '’/&#_-]{0,48}(?:\([^()]{0,120}\))?) ?(?::(?= |$)|：)/u
const MAX_LABEL_LENGTH = 160

/** Every field in or below these blocks, in document order. Tables are not looked into. */
export function fieldsIn(blocks: readonly Nodes[], text: string): Field[] {
  const fields: Field[] = []
  visit(blocks, (node, parent, index) => {
    const isPlainFence = node.type === 'code' && PLAIN_FENCE.test(node.lang ?? '')
    if (node.type !== 'paragraph' && !isPlainFence) return node.type !== 'table' && node.type !== 'heading'
    const lines = node.type === 'paragraph' ? paragraphLines(node) : codeLines(node, text)
    const siblings = parent ? childrenOf(parent) : blocks
    const rest = parent?.type === 'listItem' && index === 0 ? siblings.slice(1) : []
    for (const field of fieldsOnLines(lines, node, rest, siblings[index + 1])) fields.push(field)
    return false
  })
  return fields
}

function fieldsOnLines(lines: TextLine[], block: Nodes, restOfItem: readonly Nodes[], next?: Nodes): Field[] {
  const starts = lines.flatMap((line, index) => {
    const found = labelOf(line)
    return found ? [{ ...found, index, at: line.at, isBold: line.lead !== undefined }] : []
  })
  return starts.map(({ label, rest, index, at, isBold }, order) => {
    const following = starts[order + 1]
    const continued = lines.slice(index + 1, following?.index)
    const own = [rest, ...continued.map((line) => line.text)].join('\n').trim()
    const introduced = own === '' && next && canBeIntroduced(next) ? [next] : []
    const more = following ? [] : restOfItem.length > 0 ? restOfItem : introduced
    const last = more.at(-1)
    const [, bare = label, note] = /^([^(]+)\((.*)\)$/.exec(label) ?? []
    return {
      label,
      name: normalName(bare),
      note,
      value: [own, textOf(more)].filter(Boolean).join('\n'),
      at,
      endLine: last ? endLineOf(last) : (continued.at(-1)?.at.line ?? at.line),
      isBold,
      block,
    }
  })
}

function canBeIntroduced(node: Nodes): boolean {
  if (node.type !== 'paragraph') return node.type !== 'heading' && node.type !== 'thematicBreak'
  const [first] = paragraphLines(node)
  return !first || !labelOf(first)
}

function labelOf({ text, lead }: TextLine): { label: string; rest: string } | undefined {
  if (lead !== undefined && lead.length <= MAX_LABEL_LENGTH) {
    const after = text.slice(text.indexOf(lead) + lead.length)
    const closed = /^(.*[^ ]) ?[:：.] ?$/.exec(lead)?.[1]
    if (closed && !/[:：] /.test(closed)) return { label: closed, rest: after }
    const outside = /^( ?\([^()]{0,120}\))? ?([:：]| [—–-] |$)/.exec(after)
    if (outside && !/[:：] /.test(lead))
      return { label: lead + (outside[1] ?? ''), rest: after.slice(outside[0].length) }
  }
  const plain = PLAIN_LABEL.exec(text)
  return plain?.[1] ? { label: plain[1].trim(), rest: text.slice(plain[0].length) } : undefined
}
