// "Three tools in `src/tools/`": a count that fitted a folder when it was written, and fits it in no way now.
import type { DocumentView } from '../../documents/store.js'
import { unlessUnreadable } from '../../errors.js'
import { isTest } from '../../languages/roles.js'
import { linesOf } from '../../repo/content.js'
import { extensionOf, joinPath, nameOf, parentOf } from '../../repo/paths.js'
import { counted } from '../../wording.js'
import type { ClaimKind, Verdict } from '../kind.js'
import type { CountClaim } from './extract.js'

/** What each way of counting gives. */
type Counts = Readonly<Record<string, number>>
type Seen = { readonly path: string; readonly counts: Counts } | undefined

/** Nouns that can only mean what a folder holds. Any other has to be in the folder's name. */
const ENTRIES = /^(files|folders|(sub)?directories|dirs|modules|packages|scripts|documents|docs|pages)$/
const NOT_COUNTED = /^(\.|_|(index|mod|readme|agents|claude)\.)/i
/** Nobody keeps a file's length up to date line by line. */
const LENGTH_TOLERANCE = 0.15

export const countKind: ClaimKind<CountClaim, Seen, Verdict & { way?: string }> = {
  id: 'count',
  extract: async (document) => (await import('./extract.js')).countsIn(document),
  identity: ({ text }) => text,

  async observe(claim, view, document) {
    for (const folder of new Set([parentOf(document), ''])) {
      const path = joinPath(folder, claim.path)
      const counts = path && (await countsAt(view, path, claim.noun))
      if (counts) return { path, counts }
    }
    return undefined
  },

  async compare(claim, now, past) {
    if (!now) return { status: 'unchecked' }
    if (wayThatFits(claim, now.counts)) return { status: 'holds', backedBy: { path: now.path } }
    let way: string | undefined
    const since = await past.lastTrue(async (then) => Boolean((way = wayThatFits(claim, (await then.seen())?.counts))))
    return since && now.counts[way ?? ''] ? { status: 'changed', since, way } : { status: 'unchecked' }
  },

  explain: ({ claim: { count, noun, path }, now, verdict: { way = '' } }) =>
    Promise.resolve(
      now && {
        rule: 'claim-value',
        subject: `count ${path} ${count}`,
        message: `This says ${counted(count, noun, noun)}, but ${now.path} now has ${now.counts[way]}. The count fitted when this was written.`,
      },
    ),
}

function wayThatFits({ count }: CountClaim, counts: Counts = {}): string | undefined {
  const fits = (way: string, actual: number): boolean =>
    Math.abs(actual - count) <= (way === 'lines' ? count * LENGTH_TOLERANCE : 0)
  return Object.entries(counts).find(([way, actual]) => fits(way, actual))?.[0]
}

/** The likeliest way comes first. */
async function countsAt(view: DocumentView, path: string, noun: string): Promise<Counts | undefined> {
  const type = (await view.entry(path))?.type
  if (noun === 'lines') {
    const content = type === 'file' ? await view.read(path).catch(unlessUnreadable(undefined)) : undefined
    return content && { lines: linesOf(content.text()).length }
  }
  // A file holds any number of tests.
  const isNamed = noun !== 'tests' && path.toLowerCase().includes(noun.replace(/(ie)?s$/, ''))
  if (type !== 'folder' || !(isNamed || ENTRIES.test(noun))) return undefined
  const below = await view.walk(path)
  const own = below.filter((entry) => parentOf(entry.path) === path)
  const files = own.filter((entry) => entry.type !== 'folder')
  const counts: Record<string, number> = {}
  const add = (way: string): number => (counts[way] = (counts[way] ?? 0) + 1)
  for (const entry of own.filter(
    (one) => !NOT_COUNTED.test(nameOf(one.path)) && isTest(one.path) === isTest(`${path}/a`),
  ))
    add(entry.type === 'folder' ? 'folders' : `own ${extensionOf(entry.path)}`)
  for (const entry of files) add(extensionOf(entry.path))
  for (const entry of below.filter((one) => one.type !== 'folder'))
    for (const way of ['', extensionOf(entry.path)]) add(`below ${way}`)
  return { ...counts, files: files.length, entries: own.length }
}
