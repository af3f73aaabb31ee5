// Finds the prose that states a fact: a name that is gone, or an old value beside its name or the words of it.
import { parserFor, type ReadingSettings } from '../../documents/reading.js'
import type { DocumentView } from '../../documents/store.js'
import { isToldAsPresent } from '../../documents/telling/present.js'
import { unlessUnreadable } from '../../errors.js'
import { partsOf } from '../../languages/spelling.js'
import { offsetsOfWord } from '../../languages/words.js'
import { blocksOf, withoutMarkup, type Block } from '../../markdown/blocks.js'
import type { MarkdownDocument } from '../../markdown/document.js'
import type { Point } from '../../markdown/tree.js'
import { derivation } from '../../query/derivation.js'
import { numberOfWord, NUMBER_WORDS } from '../count/extract.js'
import { UNITS, isSame, readingsOfText, type Readings } from '../value/literals.js'
import { isTelling, namesInSpans } from '../value/extract/names.js'
import { keyOf } from '../value/settings.js'
import { addressesOf, stemsIn, stemsOf, type Fact } from './fact.js'

export interface Restatement {
  readonly at: Point
  readonly end: Point
  readonly text: string
}

/** How far from a value its name may stand, and the words of its name. One word alone has to be next to it. */
const REACH = { name: 100, words: 60, word: 24 }
const FEWEST_SHARED_WORDS = 2
const AMOUNT = new RegExp(
  String.raw`(?<![\w.,:#/§–-])(\d{1,15}(?:,\d{3}){0,4}(?:\.\d{1,6})?|${NUMBER_WORDS})(?:[ -]?(${UNITS}))?(?![\w/–]|[.,:-]\d)`,
  'gi',
)
/** The number of a step, a section or the like. */
const ORDINAL = /\b(step|phase|section|rule|line|part|item|version|tier|level|adr|pr|issue)s? $/i
/** The reader is told what to set it to, or is shown what would happen. */
const CHOOSES = /\b(set(ting)?|pass(ing)?|try|raise|lower|if|e\.g|example|such as)\b/i

const foundIn = derivation('restatements', async ([content], settings: ReadingSettings, fact: Fact) => {
  const text = content.text()
  const mayHave = mayState(text, fact) || addressesOf(fact).some((address) => text.includes(address))
  return mayHave ? restatementsIn((await parserFor('any.md', settings))(text), fact) : []
})

export function restatementsOf(view: DocumentView, path: string, fact: Fact): Promise<Restatement[]> {
  return foundIn(view, [path], fact).catch(unlessUnreadable([]))
}

function mayState(text: string, { name, change, wording }: Fact): boolean {
  if ((change && wording) || text.includes(name)) return true
  const stems = change ? stemsOf(name) : []
  if (stems.length === 0) return false
  const lowered = text.toLowerCase()
  return stems.every((stem) => lowered.includes(stem))
}

function restatementsIn(document: MarkdownDocument, fact: Fact): Restatement[] {
  const inProse = blocksOf(document).prose.flatMap((block) => {
    if (!mayState(block.source, fact)) return []
    const found = fact.change ? valuesIn(block, fact, fact.change) : mentionsIn(block, fact.name)
    return found.map(([index, text]) => [block.start + index, text] as const)
  })
  const port = fact.change?.was[0] ?? ''
  const inAddresses = addressesOf(fact).flatMap((address) =>
    offsetsOfWord(document.text, address).map((offset) => [offset + address.length - port.length, port] as const),
  )
  return [...inProse, ...inAddresses].flatMap(([start, text]) => {
    const end = start + text.length
    return isToldAsPresent(document, start, end)
      ? { at: document.pointAt(start), end: document.pointAt(end), text }
      : []
  })
}

/** In a path, a URL or a command, or after a dot, the same word may be something else's. */
function mentionsIn({ source }: Block, name: string): [number, string][] {
  const isAlone = (index: number): boolean => {
    const [before, after] = [
      source.slice(Math.max(0, index - 2), index),
      source.slice(index + name.length, index + name.length + 2),
    ]
    const isInSpan = source.slice(0, index).split('`').length % 2 === 0
    return isInSpan
      ? before.endsWith('`') && /^[`(=]/.test(after)
      : !/[\w)\]][./:#-]$|[/#]$/.test(before) && !/^[./-]\w/.test(after)
  }
  return offsetsOfWord(source, name)
    .slice(0, 20)
    .filter(isAlone)
    .map((index) => [index, name])
}

function valuesIn({ source }: Block, fact: Fact, { was, is }: NonNullable<Fact['change']>): [number, string][] {
  const plain = withoutMarkup(source)
  const [old = ''] = was
  const values: [number, string, Readings][] = /^[\d.]+$/.test(old)
    ? [...plain.matchAll(AMOUNT)].map(({ 0: text, 1: count = '', 2: unit = '', index }) => [
        index,
        text,
        readingsOfText(`${numberOfWord(count) ?? count}${unit}`),
      ])
    : offsetsOfWord(source, old)
        .filter((index) => /[`"']/.test(source[index - 1] ?? ''))
        .map((index) => [index, old, was])
  // A passage that has the new value too tells of the difference.
  if (values.some(([, , readings]) => isSame(readings, is)) || (!/^[\d.]+$/.test(old) && source.includes(is[0] ?? '')))
    return []
  return values.flatMap(([index, text, readings]) =>
    isSame(readings, was) && isAbout(fact, source, plain, index, text) ? [[index, text]] : [],
  )
}

function isAbout({ name, wording = '' }: Fact, source: string, plain: string, index: number, text: string): boolean {
  const around = (reach: number): [string, string] => [
    plain
      .slice(Math.max(0, index - reach), index)
      .split(/[.!?;] /)
      .at(-1) ?? '',
    plain.slice(index + text.length, index + text.length + reach).split(/[.!?;] /)[0] ?? '',
  ]
  const [before, after] = around(REACH.name)
  if (ORDINAL.test(before) || CHOOSES.test(before)) return false
  // The value belongs to the nearest name, if there is one.
  const start = index - before.length
  const [nearest] = namesInSpans(source, 0)
    .filter(
      ({ name, offset }) =>
        isTelling(name) && offset >= start && offset < index + text.length + after.length && offset !== index,
    )
    .sort((a, b) => Math.abs(a.offset - index) - Math.abs(b.offset - index))
  if (nearest) return keyOf(nearest.name) === keyOf(name)
  // HOLD_MINUTES is what "10 minutes" means, in the document that checks it.
  if (wording && text.endsWith(` ${partsOf(name).at(-1)}`)) return true
  const told = stemsIn(wording)
  const near = stemsIn(around(REACH.words).join(` ${text} `))
  if ([...near].filter((stem) => told.has(stem)).length >= FEWEST_SHARED_WORDS) return true
  const stems = stemsOf(name)
  const words = around(stems.length > 1 ? REACH.words : REACH.word)
    .join(' ')
    .toLowerCase()
    .split(/[^a-z]+/)
  return stems.length > 0 && stems.every((stem) => words.some((word) => word.startsWith(stem)))
}
