// Follows one mention of a text back through a document's versions. They are searched as text, and never parsed.
import type { DocumentView } from '../documents/store.js'
import { unlessUnreadable } from '../errors.js'
import { offsetsOfWord } from '../languages/words.js'
import type { Point } from '../markdown/tree.js'
import { memo, oncePer } from '../memo.js'
import { mayHold, probeOf } from '../query/text-filter.js'
import type { Content } from '../repo/content.js'
import { editFilter } from './edit-filter.js'
import { NO_CHANGES, trailsOf, type Changes, type Trail, type Version } from './trail.js'

export interface Mention {
  readonly offset: number
  /** The words around it, whatever their wrapping and markup. */
  readonly wording: string
  /** Its wording, and how many mentions before it have the same. */
  readonly signature: string
}

const REACH = 100
const LONGEST_TEXT = 300
const BLOCK_EDGE = /\n[ \t>]{0,20}(?:\n|[|#]|[-*+] |\d+[.)] |```)/
/** It is no part of the wording, or the rule id `citation-stale` would read as a doubt. */
const SUPPRESSION = /stilltrue (?:ignore|disable|enable)\b.*?(?:-->|\*\/|$)/gm
/** Past this many pairs, mentions that were reworded at once are paired in their order. */
const MOST_PAIRS = 2500

/** The wordings of the first mention of a text from a point on. None if the line has no such mention. */
export async function trailOfMention(
  view: DocumentView,
  path: string,
  at: Point,
  whole: string,
): Promise<Trail<Mention>> {
  const text = whole.length > LONGEST_TEXT ? whole.slice(0, LONGEST_TEXT).replace(/\w*$/, '') : whole
  const content = await view.read(path)
  const starts = lineStartsOf(content)
  const start = (starts[at.line - 1] ?? 0) + at.column - 1
  const offset = offsetsOfWord(content.text(), text).find((one) => one >= start && one < (starts[at.line] ?? Infinity))
  // In `src/a.ts`, `a.ts` is no mention, unless the claim itself stands in such a place.
  const mayBePiece = offset !== undefined && isPieceOfPath(content.text(), offset, text)
  const mentionsIn = (one: Content): Mention[] => mentionsOf(text, one.text(), mayBePiece)
  const mention = mentionsIn(content).find((one) => one.offset === offset)
  const probe = probeOf(text)
  const changes = async (before: Version, after: Version): Promise<Changes<Mention>> => {
    if (!mayHold(await editFilter(view, [before, after]), probe)) return NO_CHANGES
    const load = async ({ path, contentId }: Version): Promise<Mention[]> =>
      mentionsIn(await view.revision.load(path, contentId))
    const [older, newer] = await Promise.all([load(before), load(after)])
    const pairs = pairsOf(newer, older)
    const changed = newer.filter((one) => pairs.get(one)?.signature !== one.signature)
    return new Map(changed.map((one) => [one.signature, pairs.get(one) ?? null]))
  }
  const [trail] = await trailsOf(view, path, mention ? [mention] : [], {
    signature: ({ signature }) => signature,
    changes: (before, after) => changes(before, after).catch(unlessUnreadable(undefined)),
  })
  const { steps = [], isCutOff = false } = trail ?? {}
  return { steps: steps.filter(({ item }, index) => steps[index + 1]?.item.wording !== item.wording), isCutOff }
}

const lineStartsOf = oncePer((content: Content) => [
  0,
  ...Array.from(content.text().matchAll(/\n/g), (end) => end.index + 1),
])

function isPieceOfPath(document: string, offset: number, text: string): boolean {
  const end = offset + text.length
  return (
    /(-|\w\.|\.\.\/|[^.]\/)$/.test(document.slice(Math.max(0, offset - 3), offset)) ||
    /^[-/.]\w/.test(document.slice(end, end + 2))
  )
}

function mentionsOf(text: string, document: string, mayBePiece: boolean): Mention[] {
  const counts = new Map<string, number>()
  return offsetsOfWord(document, text).flatMap((offset) => {
    if (!mayBePiece && isPieceOfPath(document, offset, text)) return []
    const before = document.slice(Math.max(0, offset - REACH), offset)
    const after = document.slice(offset + text.length, offset + text.length + REACH)
    const wording = [
      ...wordsOf(before.split(BLOCK_EDGE).at(-1)).slice(-8),
      ...wordsOf(after.split(BLOCK_EDGE)[0]).slice(0, 8),
    ].join(' ')
    counts.set(wording, (counts.get(wording) ?? 0) + 1)
    return { offset, wording, signature: `${counts.get(wording)} ${wording}` }
  })
}

function wordsOf(text = ''): string[] {
  return text.replace(SUPPRESSION, '').match(/\p{L}+/gu) ?? []
}

/** Each older mention lives on in at most one newer, the most alike first. The newer ones that are left are new. */
function pairsOf(newer: readonly Mention[], older: readonly Mention[]): Map<Mention, Mention> {
  const pairs = new Map<Mention, Mention>()
  const left = new Set(older)
  const pair = (mention: Mention, counterpart: Mention | undefined): void => {
    if (counterpart && !pairs.has(mention) && left.delete(counterpart)) pairs.set(mention, counterpart)
  }
  const byWording = new Map<string, Mention[]>()
  for (const mention of older.toReversed()) memo(byWording, mention.wording, () => []).push(mention)
  for (const mention of newer) pair(mention, byWording.get(mention.wording)?.pop())

  const [reworded, candidates] = [newer.filter((mention) => !pairs.has(mention)), [...left]]
  if (reworded.length * candidates.length > MOST_PAIRS) {
    reworded.forEach((mention, index) => pair(mention, candidates[index]))
    return pairs
  }
  const scored = reworded.flatMap((mention) => {
    const words = new Set(mention.wording.split(' '))
    return candidates.map((old) => ({
      mention,
      old,
      shared: old.wording.split(' ').filter((word) => words.has(word)).length,
    }))
  })
  for (const { mention, old } of scored.sort((a, b) => b.shared - a.shared)) pair(mention, old)
  return pairs
}
