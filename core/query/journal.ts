// What has changed from one run to the next. Each result notes the run that it is from, so the journal tells what it missed.
import { randomBytes } from 'node:crypto'
import { editedLines } from '../edited-part.js'
import type { Change } from '../repo/changes.js'
import { changesBetweenTips } from '../repo/commits-between.js'
import type { Repository } from '../repo/repository.js'

/** Plain data. */
export interface Journal {
  /** Of the latest step. It is random, so a result from a run that this journal never saw is known for one. */
  readonly id: string
  /** The files at that step, as `ListedSnapshot.listing` gives them. */
  readonly listing: string
  readonly tips: readonly string[]
  /** The latest steps, oldest first. */
  readonly steps: readonly (Step & { readonly from: string })[]
}

export interface Step {
  readonly files: readonly Change[]
  /** What the commits did that came or went. Left out if they were too many, or are gone. */
  readonly commits?: readonly Change[]
}

/** Results from before this many changes are computed afresh. */
const MOST_CHANGES = 3000

export async function advanced(
  journal: Journal | undefined,
  { listing, tips }: Pick<Journal, 'listing' | 'tips'>,
  repository: Repository,
): Promise<Journal> {
  const id = randomBytes(6).toString('base64')
  if (!journal) return { id, listing, tips, steps: [] }
  if (journal.tips.join() === tips.join() && journal.listing === listing) return journal
  const commits = await changesBetweenTips(repository, journal.tips, tips)
  const steps = [...journal.steps, { from: journal.id, files: changesBetween(journal.listing, listing), commits }]
  let changes = 0
  const cut = steps.findLastIndex(
    (step) => (changes += 1 + step.files.length + (step.commits?.length ?? 0)) > MOST_CHANGES,
  )
  return { id, listing, tips, steps: steps.slice(cut + 1) }
}

/** Undefined if the journal does not reach back that far. */
export function stepsSince({ id, steps }: Journal, earlier: string): readonly Step[] | undefined {
  const first = earlier === id ? steps.length : steps.findLastIndex(({ from }) => from === earlier)
  return first === -1 ? undefined : steps.slice(first)
}

function changesBetween(older: string, newer: string): Change[] {
  const [olderPart, newerPart] = editedLines(older, newer, 0, '\0')
  const [gone, records] = [new Set(olderPart.split('\0')), newerPart.split('\0')]
  const come = records.filter((record) => !gone.delete(record))
  const before = new Map([...gone].filter(Boolean).map(parse))
  const changes = come.filter(Boolean).map((record): Change => {
    const [path, { mode, id }] = parse(record)
    const old = before.get(path)
    before.delete(path)
    return { path, type: !old ? 'added' : old.mode === mode ? 'modified' : 'retyped', before: old?.id, after: id }
  })
  for (const [path, { id }] of before) changes.push({ path, type: 'deleted', before: id, after: undefined })
  // A piece of a string keeps the whole of it in memory, and a copy does not.
  return structuredClone(changes)
}

function parse(record: string): [path: string, { mode: string; id: string | undefined }] {
  const [mode = '', id = ''] = record.split(' ', 2)
  return [record.slice(mode.length + id.length + 2), { mode, id: id || undefined }]
}
