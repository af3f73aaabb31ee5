// Two versions of a long log mostly agree. Parsing only where they differ keeps a walk through hundreds of them quick.
import { BOLD_DEPTH } from '../../markdown/outline.js'
import { memo } from '../../memo.js'
import type { DocumentSettings } from '../settings.js'
import { entryNameOf, keyOfName } from './names.js'

const TELLING_LINE = /^ {0,3}(#{1,6} |`{3,}|~{3,}|<!--|\*\*|\|)(.*)/gm
/** Without such a first column, a row is named by its place, and needs the rows before it. */
const ID_HEADER = /^[ *]*(#|no\b|id\b|iter|exp\b|experiment|round|lap|run|date)/i

interface Chunk {
  readonly text: string
  /** Undefined unless it opens with an entry's heading. */
  readonly id: string | undefined
}

/** Cuts versions of one log down to the entries in which they differ. */
export class Narrower {
  readonly #ids = new Map<string, string | undefined>()
  #last: { readonly text: string; readonly chunks: Chunk[] } | undefined

  /** @param depth that of the shallowest entry headings, below which nothing is cut, or 0 to cut at a table's rows */
  constructor(
    private readonly depth: number,
    private readonly settings: DocumentSettings,
  ) {}

  /** Both texts without the entries that they share. One that has the id of a changed entry stays, for its result. */
  narrow(before: string, after: string): [string, string] {
    const [now, old] = [this.#chunksOf(after), this.#chunksOf(before)]
    const [oldById, nowById] = [textsById(old), textsById(now)]
    const kept = (chunks: readonly Chunk[]): string =>
      chunks.flatMap(({ id, text }) => (id !== undefined && oldById.get(id) === nowById.get(id) ? [] : text)).join('')
    return [kept(old), kept(now)]
  }

  /** A walk goes from each version to the one before, so the older text of one call is the newer of the next. */
  #chunksOf(text: string): Chunk[] {
    if (this.#last?.text !== text) this.#last = { text, chunks: this.#split(text) }
    return this.#last.chunks
  }

  #split(text: string): Chunk[] {
    const starts: { index: number; id: string | undefined }[] = [{ index: 0, id: undefined }]
    let [fence, commentEnd, tableEnd, hasIds] = ['', 0, -1, false]
    for (const { 0: line, 1: mark = '', 2: rest = '', index } of text.matchAll(TELLING_LINE)) {
      if (index < commentEnd) continue
      if (fence) fence = mark.startsWith(fence) && rest.trim() === '' ? '' : fence
      else if (/^[`~]/.test(mark)) fence = rest.includes('`') ? '' : mark
      else if (mark === '<!--') commentEnd = text.indexOf('-->', index) + 1 || text.length
      else if (mark === '|' && this.depth === 0) {
        if (index !== tableEnd) hasIds = ID_HEADER.test(rest)
        tableEnd = index + line.length + 1
        const id = hasIds ? /^[ *#]*(\d[\d.-]*)/.exec(rest)?.[1] : undefined
        if (id !== undefined) starts.push({ index, id }, { index: tableEnd, id: undefined })
      } else if (mark === '**' && this.depth === BOLD_DEPTH) {
        const id = rest.endsWith('**') && text.startsWith('\n\n', index - 2) ? this.#idOf(rest) : undefined
        if (id !== undefined) starts.push({ index, id })
      } else if (mark.startsWith('#') && mark.length - 1 <= this.depth) {
        starts.push({ index, id: mark.length - 1 === this.depth ? this.#idOf(rest) : undefined })
      }
    }
    return starts.map(({ index, id }, order) => ({ id, text: text.slice(index, starts[order + 1]?.index) }))
  }

  #idOf(heading: string): string | undefined {
    return memo(this.#ids, heading, () => {
      const name = entryNameOf(heading.replace(/[*`]/g, ''), this.settings)
      return name && keyOfName(name)
    })
  }
}

function textsById(chunks: readonly Chunk[]): Map<string | undefined, string> {
  const texts = new Map<string | undefined, string>()
  for (const { id, text } of chunks) texts.set(id, (texts.get(id) ?? '') + text)
  return texts
}
