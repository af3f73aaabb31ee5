// Two versions of a long log mostly agree. Parsing only where they differ keeps a walk through hundreds of them quick.
import { memo } from '../../memo.js'
import type { DocumentSettings } from '../settings.js'
import { entryNameOf, keyOfName } from './names.js'

const HEADING_OR_FENCE = /^ {0,3}(?:(#{1,6}) |(`{3,}|~{3,})|<!--)(.*)/gm

interface Chunk {
  readonly text: string
  /** Undefined unless it opens with an entry's heading. */
  readonly id: string | undefined
}

/** Cuts versions of one log down to the entries in which they differ. */
export class Narrower {
  readonly #ids = new Map<string, string | undefined>()
  #last: { readonly text: string; readonly chunks: Chunk[] } | undefined

  /** @param depth that of the shallowest entry headings: nothing is cut at a deeper one */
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
    let [fence, commentEnd] = ['', 0]
    for (const { 1: hashes, 2: marks, 3: rest = '', index } of text.matchAll(HEADING_OR_FENCE)) {
      if (index < commentEnd) continue
      if (fence) fence = marks?.startsWith(fence) && rest.trim() === '' ? '' : fence
      else if (marks) fence = rest.includes('`') ? '' : marks
      else if (!hashes) commentEnd = text.indexOf('-->', index) + 1 || text.length
      else if (hashes.length <= this.depth)
        starts.push({ index, id: hashes.length === this.depth ? this.#idOf(rest) : undefined })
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
