import { LRUCache } from 'lru-cache'
import { once } from '../memo.js'
import { linesOf, type Content } from '../repo/content.js'
import { MEGABYTE } from './limits.js'

/** A file's text, split into lines. */
export class FileText {
  readonly lines: readonly string[]
  readonly isUnterminated: boolean
  #starts: Uint32Array | undefined

  constructor(readonly text: string) {
    this.lines = linesOf(text)
    this.isUnterminated = text !== '' && !text.endsWith('\n')
  }

  /** The indexes of the lines that hold a piece of text, found without visiting the others. */
  linesWith(literal: string): number[] {
    const starts = (this.#starts ??= this.#lineStarts())
    const found: number[] = []
    let line = 0
    for (let at = this.text.indexOf(literal); at !== -1; at = this.text.indexOf(literal, starts[line + 1])) {
      while ((starts[line + 1] ?? Infinity) <= at) line++
      found.push(line)
    }
    return found
  }

  #lineStarts(): Uint32Array {
    const starts = new Uint32Array(this.lines.length + 1)
    this.lines.forEach((line, index) => (starts[index + 1] = (starts[index] ?? 0) + line.length + 1))
    return starts
  }
}

const recent = once(
  () =>
    new LRUCache<string, FileText>({
      maxSize: 32 * MEGABYTE,
      sizeCalculation: ({ text, lines }) => text.length + 32 * lines.length + 200,
    }),
)

/** Many checks read the same file, so the texts that were used last are kept. */
export function fileTextOf(content: Content): FileText {
  const text = recent().get(content.id) ?? new FileText(content.text())
  recent().set(content.id, text)
  return text
}
