// The decisions that one says it replaces, or is replaced by.
import type { MarkdownDocument } from '../../markdown/document.js'
import { withoutComments } from '../../markdown/text.js'
import type { Point } from '../../markdown/tree.js'
import { nameOf } from '../../repo/paths.js'
import { numberInName, numberInTitle } from './names.js'
import { withoutStruck } from './state.js'
import type { Reference } from './types.js'

/** Lines of a document, first and last. */
export type Lines = readonly [number, number]

const WHEN = String.raw`(?: (?:on |in )?\(?[\d-]{4,10}\)?)?`
export const SUCCESSOR_CUE = new RegExp(
  String.raw`(?:(?:super[sc]eded|replaced)${WHEN}[\s_-]?by|remplacée? par|(?:ersetzt|abgelöst) durch|(?:reemplazad|sustituid|substituíd)[oa] por)(?![a-z])`,
  'gi',
)
export const PREDECESSOR_CUE = /\b(?:super[sc]edes|replaces)(?![a-z])/gi

const GAP = /(?:[\s*_`"':|,&>-]|\band\b|\[(?![^[\]\n]{0,200}\][([])){0,40}/y
const LINK = /\[([^[\]]{0,300})\]\(<?([^()\s<>]{0,500})>?(?: "[^"]{0,200}")?\)/y
const FILE = /(?:[\w.-]{1,80}\/){0,8}(?:[\w.-]{1,200}\.mdx?|(?:adr-)?\d{3,8}-[a-z][\w-]{0,200})(?![\w/])/iy
const NUMBERED = /\[?(?:[a-z]{1,12}-)?adr[-‑_ ]?#?(\d{1,5})(?!\d|-\d)/iy
/** Without "ADR", a number that goes on into a date or a sentence is no decision's. */
const BARE_NUMBER = /(0\d{1,4}(?![\d-])|\d{1,4}(?=["']?(?:[,\]]|[ .]*(?:\n|$))))/y
const LONGEST_PASSAGE = 4000
const MOST_CUES = 20

/** The references that follow a cue on some lines. */
export function referencesIn(document: MarkdownDocument, [first, last]: Lines, cue: RegExp): Reference[] {
  const start = document.offsetOfLine(first)
  const end = Math.min(document.offsetOfLine(last + 1), start + LONGEST_PASSAGE)
  const source = withoutStruck(withoutComments(document.text.slice(start, end)))
  return Array.from(source.matchAll(cue))
    .slice(0, MOST_CUES)
    .flatMap((found) => {
      const line = first + source.slice(0, found.index).split('\n').length - 1
      // "ADR-3 was superseded by ADR-4" is about another decision.
      const isAboutAnother = /(?:adr[- ]?\d+|\.md\)|which|that)[ ,(]*(?:(?:was|is|now|itself) )*$/i.test(
        source.slice(Math.max(0, found.index - 40), found.index),
      )
      return isAboutAnother ? [] : listAt(source, found.index + found[0].length, { line, column: 1 })
    })
}

function listAt(source: string, start: number, at: Point): Reference[] {
  const references: Reference[] = []
  let position = start
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = position
    const match = pattern.exec(source)
    if (match) position = pattern.lastIndex
    return match
  }
  const next = (): Omit<Reference, 'at'> | undefined => {
    const [, text, link] = take(LINK) ?? []
    if (text !== undefined && link !== undefined) return { text, link, number: numberOf(link, text) }
    const file = take(FILE)?.[0]
    if (file !== undefined) return { text: file, link: file, number: numberOf(file, '') }
    const numbered = take(NUMBERED) ?? take(BARE_NUMBER)
    return numbered ? { text: numbered[0].replace('[', ''), number: Number(numbered[1]) } : undefined
  }
  for (;;) {
    const gap = take(GAP)?.[0] ?? ''
    const goesOn = references.length === 0 || (/,|&|and|\n *[-*] /.test(gap) && !/\n\n|\|/.test(gap))
    const reference = goesOn ? next() : undefined
    if (!reference) return references
    references.push({ ...reference, at })
  }
}

function numberOf(link: string, text: string): number | undefined {
  return (numberInTitle(text) ?? numberInName(nameOf(link)))?.number
}
