// A citation of lines, such as `queue.ts:40`. It has moved if the text that it meant now stands elsewhere in the file.
import type { FileCitation } from '../../documents/citations/citation.js'
import { referenceOf } from '../../documents/citations/reference.js'
import { digestOf } from '../../digest.js'
import { excerpt } from '../../wording.js'
import type { Outcome } from '../citation/outcome.js'
import { citedIn } from '../citation/reading.js'
import { textOf } from '../citation/text.js'
import type { ClaimKind, Then, Verdict } from '../kind.js'
import { resolveLink } from '../link/resolve.js'
import { resolvePathCitation } from '../path/resolve.js'
import { trimmedLines } from './follow.js'
import { followCitation, lineEditOf, rangesOf, wordingsOf } from './origin.js'

/** With a digest of the lines at which its ranges start, and the file's id, since lines that have slid may slide further. */
type Seen = Outcome & { readonly lines?: string; readonly contentId?: string }
type LineVerdict = Omit<Verdict, 'since'> & { readonly since?: Then<FileCitation, Seen> }

/** How many lines off a reader still finds what was meant. */
export const USUAL_TOLERANCE = 10

export const lineKind: ClaimKind<FileCitation, Seen, LineVerdict> = {
  id: 'line',
  keywords: ['#L', ':L', ...Array.from('123456789', (digit) => `:${digit}`)],
  extract: async (document, file) =>
    [...(await citedIn('path', document, file)), ...(await citedIn('link', document, file))]
      .filter((citation) => referenceOf(citation).part?.kind === 'line' && !('aside' in citation && citation.aside))
      .sort((a, b) => a.at.line - b.at.line || a.at.column - b.at.column),
  identity: ({ text }, now) => (now ? text.replace(/^\.\//, '') : text),

  async observe(citation, view, document) {
    const source = { view, document }
    const outcome = await (citation.kind === 'path'
      ? resolvePathCitation(source, citation)
      : resolveLink(source, citation))
    if (outcome.state !== 'resolved') return outcome
    const lines = trimmedLines(await textOf(view, outcome.target))
    // The line below tells one `return result` from another that slid into its place.
    const starts = rangesOf(citation).map(([first, last]) => lines.slice(first - 1, Math.min(first + 1, last)))
    return { ...outcome, lines: digestOf(JSON.stringify(starts)), contentId: await view.contentId(outcome.target) }
  },

  // A file that is gone, or too short, is for the path or the link to tell of.
  async compare(_, now, past) {
    if (now.state !== 'resolved') return { status: 'unchecked' }
    const [since] = await wordingsOf(past)
    if (!since) return { status: 'unchecked' }
    const backedBy = { path: now.target, line: now.line }
    return (await since.seen()).lines === now.lines ? { status: 'holds', backedBy } : { status: 'changed', since }
  },

  async explain(story) {
    const { claim, now } = story
    if (!('target' in now)) return undefined
    const move = await followCitation(story, now.target)
    if (!move) return undefined
    const { from, to, text, isCertain } = move
    const after = referenceOf(claim).written + move.suffix
    return {
      rule: 'citation-moved',
      subject: `line ${claim.text}`,
      topic: `${now.target} ${from}`,
      message: `What stood at line ${from} of ${now.target} is now at line ${to}. Cite the new line, or a symbol.`,
      details: [`  ${excerpt(text)}`],
      cause: { path: now.target, line: to },
      distance: Math.abs(to - from),
      isSlight: Math.abs(to - from) <= USUAL_TOLERANCE,
      fix: isCertain
        ? { description: `Follow ${claim.text} to ${after}`, edits: [lineEditOf(claim, move)] }
        : undefined,
    }
  },
}
