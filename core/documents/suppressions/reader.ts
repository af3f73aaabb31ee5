import type { Code } from 'mdast'
import type { MarkdownDocument } from '../../markdown/document.js'
import { firstCodeLine, isShellFence } from '../../markdown/lines.js'
import { nodesOfType, pointOf } from '../../markdown/tree.js'
import { isYaml } from '../file.js'
import type { Reader } from '../reader.js'
import { hashSuppressions } from './hash-comments.js'
import { markupSuppressions } from './markup-comments.js'
import { OPENING, type Suppression } from './model.js'

/** A document's suppressions, in document order. */
export const suppressionsReader: Reader<readonly Suppression[]> = {
  id: 'suppressions',
  readsYaml: true,
  wants: (file) => file.content.includes('stilltrue') && OPENING.test(file.roughText()),
  read(document, { path }) {
    const found = isYaml(path) ? hashSuppressions(document.text, 1, 1) : inMarkdown(document)
    return found.length > 0 ? found : undefined
  },
}

function inMarkdown(document: MarkdownDocument): Suppression[] {
  const { children } = document.tree
  const frontMatter = children[0]?.type === 'yaml' ? hashSuppressions(children[0].value, 2, 1) : []
  const fenced = nodesOfType(children, 'code').flatMap((code) => inFence(code, document.text))
  return [...frontMatter, ...fenced, ...markupSuppressions(document)].sort((a, b) => a.at.line - b.at.line)
}

/** Anything but an `ignore` among commands is an example, and must not reach past its fence. */
function inFence(code: Code, text: string): Suppression[] {
  if (code.lang && !isShellFence(code)) return []
  const found = hashSuppressions(code.value, firstCodeLine(code, text), pointOf(code).column)
  return found.filter(({ action }) => action === 'ignore')
}
