import GithubSlugger from 'github-slugger'
import type { Nodes } from 'mdast'
import type { MarkdownDocument } from '../../markdown/document.js'
import { childrenOf, visit } from '../../markdown/tree.js'

/** What a link can point at in a document, in its order: headings as GitHub names them, and ids given by hand. */
export function anchorsIn({ tree }: MarkdownDocument): string[] {
  const slugger = new GithubSlugger()
  const anchors: string[] = []
  visit(tree.children, (node) => {
    if (node.type === 'heading') {
      const title = titleOf(node)
      anchors.push(/\{#([\w-]+)\}$/.exec(title)?.[1] ?? slugger.slug(title))
    } else if (node.type === 'html') {
      for (const [, id] of node.value.matchAll(/\s(?:id|name)=["']?([^\s"'<>]+)/g)) anchors.push(id ?? '')
      for (const [, title] of node.value.matchAll(/<h[1-6][^<>]*>([^<]+)/g)) anchors.push(slugger.slug(title ?? ''))
    }
  })
  return anchors
}

export function hasAnchor(anchors: readonly string[], anchor: string): boolean {
  const wanted = anchor.toLowerCase()
  return anchors.some((candidate) => candidate.toLowerCase() === wanted)
}

function titleOf(node: Nodes): string {
  return node.type === 'text' || node.type === 'inlineCode' ? node.value : childrenOf(node).map(titleOf).join('')
}
