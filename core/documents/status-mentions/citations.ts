import { codeSpansIn } from '../../markdown/code-spans.js'
import type { MarkdownDocument } from '../../markdown/document.js'
import { nameOf } from '../../repo/paths.js'
import { numberInName, numberInTitle } from '../adr/names.js'
import type { Reference } from '../adr/types.js'

/** What may name an ADR, and where that starts and ends in a piece of source. */
export interface Citation {
  readonly reference: Reference
  readonly start: number
  readonly end: number
}

const CITATION =
  /\[([^[\]]{1,300})\]\(<?([^()\s<>]{1,300})>?\)|`([\w./-]{1,200}\.mdx?|\d{3,8}-[a-z][\w-]{0,200})(?::\d+)?`|`?\bADR[-‑ ]?#?(\d{1,5})(?![\w-])`?/gi

/** @param base where the source starts in the document */
export function citationsIn(document: MarkdownDocument, source: string, base: number): Citation[] {
  const spans = source.includes('`') ? codeSpansIn(source) : []
  let next = 0
  return Array.from(source.matchAll(CITATION)).flatMap((match) => {
    const [whole, title = '', url, file, digits] = match
    const [start, end] = [match.index, match.index + whole.length]
    while ((spans[next]?.end ?? Infinity) <= start) next++
    const span = spans[next]
    // A longer piece of code is an example, not a statement.
    if (span && span.start <= start && (span.start < start || span.end > end)) return []
    const link = url ?? file
    const number = digits === undefined ? numberOf(title, link ?? '') : Number(digits)
    return { reference: { text: title || whole, link, number, at: document.pointAt(base + start) }, start, end }
  })
}

/** A file's number counts only among ADRs: specs and migrations are numbered too. */
function numberOf(title: string, link: string): number | undefined {
  return (numberInTitle(title) ?? (/adr|decision/i.test(link) ? numberInName(nameOf(link)) : undefined))?.number
}
