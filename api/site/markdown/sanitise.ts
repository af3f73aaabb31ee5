import type { Root } from 'hast'
import { raw } from 'hast-util-raw'
import { defaultSchema, sanitize, type Schema } from 'hast-util-sanitize'
import type { Root as Markdown } from 'mdast'
import { toHast } from 'mdast-util-to-hast'
import { nodesOfType } from '../../../core/markdown/tree.js'

/** What the ids that a document sets itself start with, so that none can pass for one of the site's. */
export const ID_PREFIX = 'user-content-'

/** GitHub's list of elements, with fewer attributes, and without `<source>`, whose address would go unchecked. */
const SCHEMA: Schema = {
  ...defaultSchema,
  clobberPrefix: ID_PREFIX,
  tagNames: defaultSchema.tagNames?.filter((name) => name !== 'source' && name !== 'picture'),
  strip: ['script', 'style', 'template', 'noscript', 'iframe', 'object', 'svg', 'math', 'textarea', 'select', 'title'],
  attributes: {
    a: ['href', 'name', 'ariaLabel'],
    code: [['className', /^language-./]],
    details: ['open'],
    h2: [['className', 'sr-only']],
    img: ['src', 'alt', 'width', 'height'],
    input: [['type', 'checkbox'], ['disabled', true], 'checked'],
    li: [['className', 'task-list-item']],
    ol: ['start'],
    section: [['className', 'footnotes']],
    td: ['colSpan', 'rowSpan'],
    th: ['colSpan', 'rowSpan'],
    '*': ['id', 'title', 'align', 'dir', 'lang'],
  },
  protocols: { href: ['http', 'https', 'mailto'], src: ['http', 'https'] },
}

/** A document as HTML in which nothing can run. Elements keep their places in the source. */
export function sanitised(markdown: Markdown): Root {
  const tree = toHast(markdown, { allowDangerousHtml: true, clobberPrefix: '' })
  const hasHtml = nodesOfType(markdown.children, 'html').length > 0
  const clean = sanitize(hasHtml ? raw(tree, { tagfilter: false }) : tree, SCHEMA)
  return clean.type === 'root' ? clean : { type: 'root', children: [clean] }
}
