// Finds the citations of a document.
import type { Code, Definition, Image, InlineCode, Link, Nodes } from 'mdast'
import { codeSpansIn } from '../../markdown/code-spans.js'
import type { MarkdownDocument } from '../../markdown/document.js'
import { codeLines, isShellFence } from '../../markdown/lines.js'
import { childrenOf, endOf, startOf } from '../../markdown/tree.js'
import { memo, once, oncePer } from '../../memo.js'
import type { DocumentFile } from '../file.js'
import { isToldAsExample, isToldAsPast, isToldAsReaders } from '../telling/passage.js'
import { exactAnchorsIn } from './anchors-in.js'
import type { Citation, LinkCitation, Named, PathCitation, TaskCitation } from './citation.js'
import { CommandReader, isQuery } from './commands.js'
import { destinationOf, forgeLinksIn, linksInHtml, mayLeadInside } from './links.js'
import { namedInProse } from './prose.js'
import { isLocalUrl, looksLikePath, referenceOf } from './reference.js'
import { entriesOfTree } from './trees.js'

/** What code, a link, HTML or a path has in it, and the indent of a code block in a list or a quote. */
const MARKUP = /[`[<\t/@]|~~~| {4}|\.md/
const POWERSHELL = /^(powershell|pwsh|ps1)$/i
const PLAIN = /^(te?xt|plain(text)?|tree|none|ascii)$/i
const PAGE_KEY = /^(title|layout|slug|permalink|weight|sidebar\w*|nav\w*) ?[:=]/m

const citationsByImports = oncePer<MarkdownDocument, Map<boolean, Citation[]>>(() => new Map())

/** Those of one kind that say that something exists. The kinds share one reading of the document. */
export function citationsOf<Kind extends Citation['kind']>(
  kind: Kind,
  document: MarkdownDocument,
  { stem }: Pick<DocumentFile, 'stem'>,
): Extract<Citation, { kind: Kind }>[] {
  const hasImports = /^(claude|gemini)(\.|$)/i.test(stem)
  const all = memo(citationsByImports(document), hasImports, () => new Extractor(document, hasImports).readDocument())
  return all.filter((citation): citation is Extract<Citation, { kind: Kind }> => citation.kind === kind)
}

class Extractor {
  readonly #citations: Citation[] = []
  readonly #ownAnchors = once(() => new Map(exactAnchorsIn(this.document)))
  readonly #isPage = once(() => PAGE_KEY.test(/^(---|\+\+\+)\n[^]{0,2000}?\n\1/.exec(this.document.text)?.[0] ?? ''))
  /** Found by text, since a generator's own blocks hide references from the parser. */
  readonly #references = once(
    () =>
      new Set(
        this.document.text
          .toLowerCase()
          .replace(/\s+/g, ' ')
          .match(/(?<=\[)[^[\]]{1,200}(?=\](?!: ?\S*[/#.]))/g),
      ),
  )
  /** A guide that shows how to define a task goes on to run the reader's own. */
  readonly #definedTasks = once(
    () => new Set(this.document.text.match(/(?<=^[ \t]{0,12}(?:"|\[tasks\.)?)\w[\w:.-]{0,60}?(?="?:(?:\s|$)|\]$)/gm)),
  )

  constructor(
    private readonly document: MarkdownDocument,
    private readonly hasImports: boolean,
  ) {}

  readDocument(): Citation[] {
    for (const { heading, blocks } of this.document.sections()) {
      const first = this.#citations.length
      if (heading) this.#readAll(heading.children)
      const inHeading = this.#citations.splice(first)
      this.#citations.push(
        ...inHeading.map((one) => (one.kind === 'path' ? { ...one, form: one.form ?? 'heading' } : one)),
      )
      this.#readAll(blocks)
    }
    return this.#citations
  }

  /** Most of a document is plain prose, which is passed over without a look at its nodes. */
  #readAll(nodes: readonly Nodes[]): void {
    for (const node of nodes) if (node.type === 'code' || MARKUP.test(this.document.sourceOf(node))) this.#read(node)
  }

  #read(node: Nodes): void {
    switch (node.type) {
      case 'text':
        return this.#add(namedInProse(this.document.sourceOf(node), this.hasImports), startOf(node))
      case 'inlineCode':
        return this.#readSpan(node)
      case 'code':
        return this.#readFence(node)
      case 'html':
        return this.#add(linksInHtml(this.document.sourceOf(node)), startOf(node))
      case 'table':
        return this.#readAll(node.children.slice(1))
      case 'link':
      case 'image':
      case 'definition':
        return this.#readLink(node)
      case 'delete':
        return
      default:
        return this.#readAll(childrenOf(node))
    }
  }

  #readSpan(node: InlineCode): void {
    const isPlain = endOf(node) - startOf(node) === node.value.length + 2
    const [span] = isPlain
      ? [{ content: node.value, contentStart: startOf(node) + 1 }]
      : codeSpansIn(this.document.sourceOf(node), startOf(node))
    if (!span) return
    const { content: text, contentStart } = span
    const inCommands = /\s/.test(text) ? new CommandReader(true).namedIn(text.replaceAll('\n', ' '), false) : []
    const isPath = looksLikePath(text) && inCommands.every((one) => one.text !== text)
    const named = isPath ? [{ kind: 'path', text, index: 0 } as const, ...inCommands] : inCommands
    if (named.length > 0) this.#add(named, contentStart, isQuery(text))
  }

  #readFence(code: Code): void {
    const isShell = isShellFence(code) || POWERSHELL.test(code.lang ?? '')
    if (code.lang && !isShell && !PLAIN.test(code.lang)) return
    const lines = codeLines(code, this.document.text)
    const startOfRow = (row: number): number => {
      const { text = '', at = { line: 1 } } = lines[row] ?? {}
      return this.document.offsetOfLine(at.line) + this.document.lineText(at.line).length - text.length
    }
    const entries = entriesOfTree(lines.map(({ text }) => text))
    for (const { row, ...entry } of entries) this.#add([entry], startOfRow(row))
    if (entries.length > 0 || (code.lang && !isShell)) return
    const hasPrompts = /^\$ /m.test(code.value)
    const commands = new CommandReader(isShell || hasPrompts)
    let [isContinued, inQuery] = [false, false]
    for (const [row, { text }] of lines.entries()) {
      if (!isContinued) inQuery = isQuery(text)
      if (text.trimStart().startsWith('#') || (!isContinued && hasPrompts && !text.startsWith('$ '))) continue
      const named = [...commands.namedIn(text, !isContinued), ...forgeLinksIn(text)]
      if (named.length > 0) this.#add(named, startOfRow(row), inQuery)
      isContinued = text.endsWith('\\')
    }
  }

  #readLink(node: Link | Image | Definition): void {
    const children = childrenOf(node)
    // Code in the label of a link to elsewhere is about that other place.
    const isLocal = isLocalUrl(node.url)
    this.#readAll(children.filter(({ type }) => type === 'image' || (isLocal && type !== 'text')))
    if (!mayLeadInside(node.url) || (node.type === 'definition' && /^(\/\/|comment|_)$/.test(node.identifier))) return
    const [only] = children.length === 1 ? children : []
    const isLabel = only?.type === 'text' || (only?.type === 'inlineCode' && !isLocal)
    const label =
      isLabel && only.value !== '' && looksLikePath(only.value)
        ? { text: only.value, at: this.document.pointAt(startOf(only) + Number(only.type === 'inlineCode')) }
        : undefined
    const aside =
      node.type === 'definition' && !this.#references().has(node.identifier) ? ('unused' as const) : undefined
    const named = destinationOf(node, this.document.sourceOf(node))
    this.#add(
      named.map((link) => ({ ...link, label, aside })),
      startOf(node),
    )
  }

  #add(named: readonly Named[], base: number, inQuery = false): void {
    for (const { index, ...found } of named) {
      const [start, end] = [base + index, base + index + found.text.length]
      const citation = { ...found, at: this.document.pointAt(start) }
      if (citation.kind === 'link') this.#addLink(citation, start, end)
      else if (!isToldAsPast(this.document, start, end) && !this.#isReaders(citation, start, end))
        this.#citations.push(inQuery && citation.kind === 'path' ? { ...citation, inQuery } : citation)
    }
  }

  #isReaders(citation: PathCitation | TaskCitation, start: number, end: number): boolean {
    if (citation.kind === 'task') return citation.runner !== 'python' && this.#definedTasks().has(citation.name)
    // A bare file name in an example shows what names look like, whether or not there is such a file.
    const isBare = !citation.text.includes('/') && citation.form !== 'tree'
    return (
      (isBare && isToldAsExample(this.document, start)) ||
      isToldAsReaders(this.document, start, end, isBare || citation.form === 'prose')
    )
  }

  #addLink(link: LinkCitation, start: number, end: number): void {
    if (link.text.startsWith('#')) {
      const { part } = referenceOf(link)
      if (part?.kind !== 'heading') return
      const headingLine = this.#ownAnchors().get(part.name)
      if (headingLine) return void this.#citations.push({ ...link, headingLine })
    }
    const told = isToldAsPast(this.document, start, end) ? 'past' : isToldAsExample(this.document, start) && 'example'
    this.#citations.push({ ...link, aside: told || link.aside, inPage: this.#isPage() || undefined })
  }
}
