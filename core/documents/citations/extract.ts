import type { Code, Definition, Image, InlineCode, Link, Nodes, Table } from 'mdast'
import { codeSpansIn } from '../../markdown/code-spans.js'
import type { MarkdownDocument } from '../../markdown/document.js'
import { codeLines, isShellFence } from '../../markdown/lines.js'
import type { Section } from '../../markdown/outline.js'
import { textOf } from '../../markdown/text.js'
import { childrenOf, endOf, startOf, type Point } from '../../markdown/tree.js'
import { memo } from '../../memo.js'
import { isQuery, namedInCommands, type Named } from './commands.js'
import { isLocalUrl, looksLikeIdentifier, looksLikePath, type CitationKind } from './reference.js'
import { introducesPast, isDatedNote, mentionsRemoval, saysRemoved } from './removal.js'

/** Something in a document that has the shape of a reference. Its point is where its text starts. */
export interface Citation extends Point {
  readonly kind: CitationKind
  /** As the source has it. */
  readonly text: string
  /** The document speaks of it as a thing of the past. */
  readonly isPast?: true
  /** It stands in a command that only reads, which may be a check. */
  readonly inQuery?: true
}

/** What surrounds a node. */
interface Setting {
  readonly isPast: boolean
  /** It lies in a section of examples. */
  readonly isExample: boolean
  /** The paragraph, heading or table row. */
  readonly block?: Nodes
}

/** What code, a link or HTML starts with, and the indent of a code block in a list or a quote. */
const MARKUP = /[`[<\t]|~~~| {4}/
const EXAMPLE = /^\W{0,4}(example|sample)s?\b/i
const POWERSHELL = /^(powershell|pwsh|ps1)$/i

export function citationsIn(document: MarkdownDocument): Citation[] {
  const extractor = new Extractor(document)
  const aboutPast = new Set<Section | undefined>()
  for (const section of document.sections()) {
    const isPast = section.depth > 1 && (aboutPast.has(section.parent) || introducesPast(section.name))
    if (isPast) aboutPast.add(section)
    extractor.readAll(section.blocks, { isPast, isExample: EXAMPLE.test(section.name) })
  }
  return extractor.citations
}

class Extractor {
  readonly citations: Citation[] = []
  readonly #mentionsRemoval = new Map<Nodes, boolean>()

  constructor(private readonly document: MarkdownDocument) {}

  readAll(nodes: readonly Nodes[], setting: Setting): void {
    let previous: Nodes | undefined
    for (const node of nodes) {
      if (this.#mayCite(node)) {
        const turnsPast = !setting.isPast && !setting.block && leadsInToPast(previous, node)
        this.#read(node, turnsPast ? { ...setting, isPast: true } : setting)
      }
      previous = node
    }
  }

  /** Most of a document is plain prose, which is passed over without a look at its nodes. */
  #mayCite(node: Nodes): boolean {
    return node.type !== 'text' && (node.type === 'code' || MARKUP.test(this.document.sourceOf(node)))
  }

  #read(node: Nodes, setting: Setting): void {
    switch (node.type) {
      case 'inlineCode':
        return this.#readSpan(node, setting)
      case 'code':
        return this.#readFence(node, setting)
      case 'html':
        return this.#readHtml(node, setting)
      case 'table':
        return this.#readTable(node, setting)
      case 'link':
      case 'image':
      case 'definition':
        return this.#readLink(node, setting)
      case 'delete':
        return this.readAll(node.children, { ...setting, isPast: true })
      case 'paragraph':
        return this.readAll(node.children, { isPast: setting.isPast, isExample: setting.isExample, block: node })
      default:
        return this.readAll(childrenOf(node), setting)
    }
  }

  #readTable({ children: [header, ...rows] }: Table, setting: Setting): void {
    const pastColumns = header?.children.map((cell) => introducesPast(textOf(cell)))
    const { isPast, isExample } = setting
    for (const block of rows.filter((row) => this.#mayCite(row))) {
      block.children.forEach((cell, column) =>
        this.readAll(cell.children, { isPast: isPast || pastColumns?.[column] === true, isExample, block }),
      )
    }
  }

  #readSpan(node: InlineCode, setting: Setting): void {
    const isPlain = endOf(node) - startOf(node) === node.value.length + 2
    const [span] = isPlain
      ? [{ content: node.value, contentStart: startOf(node) + 1 }]
      : codeSpansIn(this.document.sourceOf(node), startOf(node))
    if (!span) return
    const { content: text, contentStart } = span
    const kind = looksLikeIdentifier(text) ? 'identifier' : looksLikePath(text) ? 'path' : undefined
    // A bare file name in an example shows what names look like, whether or not there is such a file.
    if (kind === 'path' && !text.includes('/') && this.#isExample(setting)) return
    const inCommands = /\s/.test(text) ? namedInCommands(text.replaceAll('\n', ' ')) : []
    const named = kind && !text.includes(' ') ? [{ kind, text, index: 0 } as const] : inCommands
    const all = kind && named.every((one) => one.text !== text) ? [{ kind, text, index: 0 } as const, ...named] : named
    if (all.length > 0) this.#add(all, contentStart, this.#isPast(node, setting), isQuery(text))
  }

  #readFence(code: Code, setting: Setting): void {
    if (code.lang && !isShellFence(code) && !POWERSHELL.test(code.lang)) return
    const hasPrompts = /^\$ /m.test(code.value)
    if (!code.lang && !hasPrompts && !/npm |yarn |make /.test(code.value)) return
    let [isContinued, inQuery, isPast] = [false, false, setting.isPast]
    for (const { text, at } of codeLines(code, this.document.text)) {
      const isComment = text.trimStart().startsWith('#')
      if (isComment || text.trim() === '') isPast = setting.isPast || mentionsRemoval(text)
      if (!isContinued) inQuery = isQuery(text)
      if (!isComment && (isContinued || !hasPrompts || text.startsWith('$ '))) {
        // Without a language, a fence is as likely to hold output or a sketch of folders as commands.
        const named = namedInCommands(text).filter(({ kind }) => code.lang || kind !== 'path' || hasPrompts)
        if (named.length > 0) {
          const start = this.document.offsetOfLine(at.line) + this.document.lineText(at.line).length - text.length
          this.#add(named, start, isPast || mentionsRemoval(text.split(' #')[1] ?? ''), inQuery)
        }
        isContinued = text.endsWith('\\')
      }
    }
  }

  #readLink(node: Link | Image | Definition, setting: Setting): void {
    // Code in the label of a link to elsewhere is about that other place.
    if (!isLocalUrl(node.url)) return
    this.readAll(childrenOf(node), setting)
    const source = this.document.sourceOf(node)
    const opening = node.type === 'definition' ? source.indexOf(']:') : source.lastIndexOf('](')
    const destination = /^\s*(?:<([^<>\n]*)>|(\S+))/d.exec(
      source.slice(opening + 2, node.type === 'definition' ? undefined : -1),
    )
    const [index] = destination?.indices?.[1] ?? destination?.indices?.[2] ?? []
    if (opening === -1 || index === undefined) return
    const text = destination?.[1] ?? destination?.[2] ?? ''
    this.#add([{ kind: 'link', text, index }], startOf(node) + opening + 2, this.#isPast(node, setting))
  }

  #readHtml(node: Nodes, setting: Setting): void {
    const source = this.document.sourceOf(node).replace(/<!--[^]*?(-->|$)/g, (comment) => ' '.repeat(comment.length))
    const named = Array.from(source.matchAll(/(?<=\s(?:href|src)=["'])[^"'\n]{1,300}(?=["'])/g))
      .filter(([url]) => isLocalUrl(url))
      .map(({ 0: text, index }): Named => ({ kind: 'link', text, index }))
    this.#add(named, startOf(node), setting.isPast)
  }

  #isExample({ isExample, block }: Setting): boolean {
    return isExample || (block !== undefined && EXAMPLE.test(this.document.sourceOf(block)))
  }

  #isPast(node: Nodes, { isPast, block }: Setting): boolean {
    if (isPast || !block) return isPast
    const source = this.document.sourceOf(block)
    if (isDatedNote(source)) return true
    if (!memo(this.#mentionsRemoval, block, () => mentionsRemoval(source))) return false
    return saysRemoved(source, startOf(node) - startOf(block), endOf(node) - startOf(block))
  }

  #add(named: readonly Named[], start: number, isPast: boolean, inQuery = false): void {
    for (const { kind, text, index } of named) {
      const { line, column } = this.document.pointAt(start + index)
      this.citations.push({ kind, text, line, column, isPast: isPast || undefined, inQuery: inQuery || undefined })
    }
  }
}

/** "These were removed:" speaks for the list, table or fence that follows. */
function leadsInToPast(lead: Nodes | undefined, node: Nodes): boolean {
  if (lead?.type !== 'paragraph' || !/^(list|table|code)$/.test(node.type)) return false
  const text = textOf(lead)
  return /:\W{0,3}$/.test(text) && saysRemoved(text, text.length, text.length)
}
