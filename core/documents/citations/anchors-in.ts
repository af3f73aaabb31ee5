// Finds the anchors of a document.
import GithubSlugger from 'github-slugger'
import type { Heading, Nodes } from 'mdast'
import type { MarkdownDocument } from '../../markdown/document.js'
import { childrenOf, pointOf, visit } from '../../markdown/tree.js'
import { lettersOf, type Anchors } from './anchors.js'

/** `{#id}`, `{ #id }`, `{: #id .class }`, the same in an MDX or HTML comment, and docsify's `:id=`. */
const GIVEN_ID =
  /(?:\{(?::|\/\*)? ?(?:\.[\w-]{1,40} ){0,3}#|<!-- ?#| :id=|\[#(?=[\w-]{1,80}\]$))([\p{L}\p{N}_][\p{L}\p{N}_.:-]*)/u
const GIVEN_IDS = new RegExp(GIVEN_ID, 'gu')
const HTML_ID = /\s(?:id|name) ?= ?(?:"([^"\n]+)"|'([^'\n]+)'|([^\s"'<>]+))/gi
const HTML_HEADING = /<h[1-6][^<>]{0,200}>((?:[^<]|<(?!\/?h[1-6])){1,400})/gi
/** Headings inside a generator's own blocks, tabs of MkDocs, labels of MyST, and titles of components. */
const LOOSE_TITLE =
  /^[ \t>]{0,40}(?:#{1,6} (.+)|={3}\+? "(.+)"|\(([\w-]+)\)=$)|\b(?:title|label|path|body|query)="([^"\n]+)"/gm
const INCLUDE =
  /--8<--|\{\{ ?#(rustdoc_)?include|<!-- ?@?include|(<!--|\{[{%!]|^!{1,3}\w)[^\n>}]{0,100}\.mdx?\b|\{[%!]-? ?include|^::: ?\w+\.\w|^::: ?[\w-]+\n +(:\w+:|options:|handler:)|^import .{1,200}\.mdx?['"]|':include|<Snippet /m
const COMPONENT = /<(?!Badge)[A-Z][a-z]\w*[^<>]{0,300}\/>|\{\{[<%#]|\{%|^:{1,3}[a-z]+-[a-z]|^::: ?\w+\n {2}/m

export function anchorsIn(document: MarkdownDocument): Anchors {
  const prose: Nodes[] = []
  visit(
    document.tree.children,
    (node) => void ((node.type === 'html' || node.type === 'paragraph') && prose.push(node)),
  )
  const source = prose.map((node) => document.sourceOf(node).replace(/`[^`\n]*`/g, '')).join('\n\n')
  const openTo = INCLUDE.test(source) ? 'includes' : COMPONENT.test(source) ? 'components' : undefined
  return { exact: exactAnchorsIn(document), loose: looseAnchorsIn(document.text), openTo }
}

export function exactAnchorsIn(document: MarkdownDocument): Anchors['exact'] {
  const slugger = new GithubSlugger()
  const exact: [string, number][] = []
  visit(document.tree.children, (node) => {
    if (node.type === 'heading') exact.push([idOf(node, document, slugger), pointOf(node).line])
    if (node.type !== 'html') return
    const { line } = pointOf(node)
    for (const [, ...ids] of node.value.matchAll(HTML_ID)) exact.push([ids.find(Boolean) ?? '', line])
    for (const [, title = ''] of node.value.matchAll(HTML_HEADING))
      exact.push([slugger.slug(withoutTags(title).trim()), line])
  })
  return exact
}

function idOf(heading: Heading, document: MarkdownDocument, slugger: GithubSlugger): string {
  return GIVEN_ID.exec(document.sourceOf(heading))?.[1] ?? slugger.slug(titleOf(heading))
}

function looseAnchorsIn(text: string): string[] {
  const titles = Array.from(text.matchAll(LOOSE_TITLE), ([, ...found]) => (found.find(Boolean) ?? '').slice(0, 300))
    .filter((title) => !GIVEN_ID.test(title))
    .map((title) => title.replace(/\]\([^()]*\)/g, ''))
  const bare = titles.map((title) => title.replace(/<[^<>]*>[^<>]*<\/[^<>]*>|<[^<>]*>|:[\w+-]+:|\{[^{}]*\}|&\w+;/g, ''))
  // A site's own plugin may make a badge of what ends a heading in square brackets.
  const unbadged = titles.map((title) => title.replace(/ \[[^[\]]*\] *$/, ''))
  const ids = [...text.matchAll(GIVEN_IDS), ...text.matchAll(HTML_ID)].map(([, ...found]) => found.find(Boolean) ?? '')
  const spellings = [...titles, ...titles.map(withoutTags), ...bare, ...unbadged, ...ids].map(lettersOf)
  // MkDocs drops what is not ASCII.
  return [...new Set([...spellings, ...spellings.map((one) => one.replace(/[^ -~]/g, ''))])]
}

function withoutTags(html: string): string {
  return html.replace(/<[^<>]*>/g, '')
}

function titleOf(node: Nodes): string {
  return node.type === 'text' || node.type === 'inlineCode' ? node.value : childrenOf(node).map(titleOf).join('')
}
