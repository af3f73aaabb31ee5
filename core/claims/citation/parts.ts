// Whether a file has the heading, symbol or line that a citation names.
import { lineOfAnchor, type Anchors } from '../../documents/citations/anchors.js'
import type { Part } from '../../documents/citations/reference.js'
import { isMarkdown } from '../../documents/file.js'
import { parserFor, type ReadingSettings } from '../../documents/reading.js'
import type { DocumentView } from '../../documents/store.js'
import { offsetsOfWord } from '../../languages/words.js'
import { derivation } from '../../query/derivation.js'
import { linesOf } from '../../repo/content.js'
import type { Entry } from '../../repo/snapshot.js'
import type { Found, Outcome } from './outcome.js'

export const lineCountOf = derivation('line-counts', ([content]) => linesOf(content.text()).length)

/** The line on which the last word of a name first stands, or 0 unless the file has all its words. */
const lineOfSymbol = derivation('symbols', ([content], _, name: string) => {
  const source = content.text()
  const words = name.split(/[.:]+/).filter(Boolean)
  const offsets = words.map((word) => offsetsOfWord(source, word)[0])
  return offsets.includes(undefined) ? 0 : source.slice(0, offsets.at(-1)).split('\n').length
})

const anchorsOf = derivation('anchors', async ([content], settings: ReadingSettings, path: string) => {
  const { anchorsIn } = await import('../../documents/citations/anchors-in.js')
  return anchorsIn((await parserFor(path, settings))(content.text()))
})

export function anchorsAt(view: DocumentView, path: string): Promise<Anchors> {
  return anchorsOf(view, [path], path)
}

/** The outcome for a file or folder that is there. */
export async function outcomeAt(
  view: DocumentView,
  { path: target, type }: Entry,
  part: Part | undefined,
  way: Pick<Found, 'style' | 'base'>,
): Promise<Outcome & Found> {
  if (!part || type !== 'file' || (part.kind === 'heading' && !isMarkdown(target)))
    return { state: 'resolved', target, ...way }
  const line = await lineOfPart(view, target, part)
  return line === undefined ? { state: 'lacking', target, ...way } : { state: 'resolved', target, ...way, line }
}

async function lineOfPart(view: DocumentView, path: string, { kind, name }: Part): Promise<number | undefined> {
  if (kind === 'heading') return lineOfAnchor(await anchorsAt(view, path), name)
  if (kind === 'line') return Number(name) <= (await lineCountOf(view, [path])) ? Number(name) : undefined
  return (await lineOfSymbol(view, [path], name)) || undefined
}
