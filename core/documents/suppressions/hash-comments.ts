// Suppressions in shell fences and in YAML.
import { OPENING, suppressionOf, type Suppression } from './model.js'

const COMMENT = new RegExp(`(?<!\\S)#[ \\t]*(?=${OPENING.source})`)
const QUOTED_OR_COMMENT = /\\.|(?<!\w)'[^']*'|"[^"]*"|(?<!\S)#.*/g
const CONTINUED = /(\\|\||&&)$/

/** An `ignore` covers the command or line that it ends. On a line of its own, it covers the next one. */
export function hashSuppressions(text: string, firstLine: number, firstColumn: number): Suppression[] {
  if (!OPENING.test(text)) return []
  const lines = text.split('\n')
  const nextContent = new Array<number>(lines.length)
  for (let index = lines.length - 1, next = index; index >= 0; index--) {
    nextContent[index] = next = /^\s*(#|$)/.test(lines[index] ?? '') ? next : index
  }
  let start = 0
  return lines.flatMap((line, index) => {
    const opened = start
    const comment = OPENING.test(line) ? COMMENT.exec(line.replace(QUOTED_OR_COMMENT, blankUnlessComment)) : null
    if (!CONTINUED.test(line.trimEnd())) start = index + 1
    if (!comment) return []
    const at = { line: firstLine + index, column: firstColumn + comment.index }
    const words = line.slice(comment.index + comment[0].length)
    return suppressionOf(words, at, firstLine + opened, firstLine + (nextContent[index] ?? index))
  })
}

function blankUnlessComment(piece: string): string {
  return piece.startsWith('#') ? piece : '_'.repeat(piece.length)
}
