// Suppressions in HTML and MDX comments. They are found in the source, since the tree knows nothing of MDX.
import type { Nodes } from 'mdast'
import { codeSpansIn } from '../../markdown/code-spans.js'
import type { MarkdownDocument } from '../../markdown/document.js'
import { withoutComments } from '../../markdown/text.js'
import { endLineOf, endOf, pointOf, startOf, visit } from '../../markdown/tree.js'
import { OPENING, suppressionOf, type Suppression } from './model.js'

interface Span {
  readonly start: number
  readonly end: number
}

interface Comment extends Span {
  readonly words: string
}

const COMMENT_START = new RegExp(`(?<!\\\\)(<!--|\\{ ?/\\*)\\s*(?=${OPENING.source})`, 'g')
const HOLDS_BLOCKS = new Set(['root', 'blockquote', 'list', 'listItem', 'footnoteDefinition'])

/** An `ignore` covers the line or row that it shares with other text. On lines of its own, it covers the next block. */
export function markupSuppressions(document: MarkdownDocument): Suppression[] {
  const comments = commentsIn(document)
  if (comments.length === 0) return []
  const blocks = blocksWithContent(document)
  const hasContent = new Map<number, boolean>()
  let next = 0
  let around: Nodes | undefined
  return comments.map(({ start, end, words }) => {
    for (let block = blocks[next]; block && startOf(block) <= start; block = blocks[++next]) around = block
    const [at, endLine] = [document.pointAt(start), document.pointAt(end).line]
    if (!hasContent.has(at.line)) {
      const lines = document.text.slice(document.offsetOfLine(at.line), document.offsetOfLine(endLine + 1))
      hasContent.set(at.line, saysSomething(lines))
    }
    // Markdown joins an MDX comment to the text right below it.
    const covered = around?.type === 'paragraph' && endLineOf(around) > endLine ? around : blocks[next]
    return suppressionOf(words, at, at.line, covered && !hasContent.get(at.line) ? endLineOf(covered) : endLine)
  })
}

function commentsIn(document: MarkdownDocument): Comment[] {
  const { text } = document
  const quoted = quotedSpans(document)
  const unclosed = new Set<string>()
  const comments: Comment[] = []
  let next = 0
  for (const { index: start, 0: opening, 1: opener } of text.matchAll(COMMENT_START)) {
    while ((quoted[next]?.end ?? Infinity) <= start) next++
    const closer = opener === '<!--' ? '-->' : '*/'
    if ((quoted[next]?.start ?? Infinity) <= start || start < (comments.at(-1)?.end ?? 0)) continue
    const close = unclosed.has(closer) ? -1 : text.indexOf(closer, start + opening.length)
    if (close === -1) unclosed.add(closer)
    else comments.push({ start, end: close + closer.length - 1, words: text.slice(start + opening.length, close) })
  }
  return comments
}

/** In document order. The tree splits a row's code spans at a bare `|`, so those come from the source. */
function quotedSpans(document: MarkdownDocument): Span[] {
  const spans: Span[] = []
  visit(document.tree.children, (node) => {
    if (node.type === 'tableRow') {
      const { line } = pointOf(node)
      for (const span of codeSpansIn(document.lineText(line), document.offsetOfLine(line))) spans.push(span)
    } else if (node.type === 'code' || node.type === 'inlineCode' || node.type === 'yaml') {
      spans.push({ start: startOf(node), end: endOf(node) })
    }
    return node.type !== 'tableRow'
  })
  return spans
}

/** In document order, so each comes just before the blocks that it holds. */
function blocksWithContent(document: MarkdownDocument): Nodes[] {
  const blocks: Nodes[] = []
  visit(document.tree.children, (node) => {
    const mayBeComment = node.type === 'html' || node.type === 'paragraph'
    if (!mayBeComment || saysSomething(document.sourceOf(node))) blocks.push(node)
    return HOLDS_BLOCKS.has(node.type)
  })
  return blocks
}

function saysSomething(source: string): boolean {
  return /[^\s>]/.test(withoutComments(source))
}
