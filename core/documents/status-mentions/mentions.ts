import type { Table } from 'mdast'
import type { MarkdownDocument } from '../../markdown/document.js'
import { readTable, type Cell } from '../../markdown/tables.js'
import { STATUS } from '../adr/spellings.js'
import { hasStateWord, leadingState, withoutStruck } from '../adr/state.js'
import type { AdrState, Reference } from '../adr/types.js'
import { citationsIn } from './citations.js'

/** A place where a document says what status an ADR has. */
export interface StatusMention extends Reference {
  readonly state: AdrState
  /** The status as the document words it. */
  readonly word: string
}

/** What can lie between an ADR and its status. */
const LEADS = [
  // "ADR-7 (Accepted)", "ADR-7: Use a table (status: Accepted)"
  /^(?:(?::| [—–-])(?:(?!ADR)[^()|.;]){1,100})? ?\((?:status:? )?(?:(?:still|currently|now) )?/i,
  // "ADR-7, still Proposed", "ADR-7 (the queue) is Proposed"
  /^(?: \([^()]{1,100}\))?(?:,? (?:which |status )?(?:is|are|remains?) |[,:] | [—–-] | (?=still|status))(?:status:? )?(?:(?:still|currently|now|only|marked|both|all) )*/i,
  // "ADR-7 Proposed". In lower case it is a verb.
  /^ (?=[A-Z])/,
]
/** What may follow a word that is a status, unlike "proposed format" and "proposed a table". */
const AFTER_STATUS = /^(?: ?(?:[^\p{L} `]|$)| (?:by|on|since|and|but|so|not|while|with)\b)/iu
const IN_THE_PAST = /\b(?:as of|at the time|then|originally|previously|when)\b/i
const CONDITION = /\b(?:if|once|when|until|unless|after|before|whether)[ *_]+$/i
const LOOKAHEAD = 240

export function inProse(document: MarkdownDocument, start: number, end: number): StatusMention[] {
  const source = withoutStruck(document.text.slice(start, end))
  const citations = citationsIn(document, source, start)
  return citations.flatMap((citation, index) => {
    // In "ADR-6 and ADR-7 remain Proposed", the status follows the last.
    const run = citations.slice(index, index + 8)
    const last = run.find(
      ({ end: from }, step) => !/^,?\s(?:and\s)?$/.test(source.slice(from, run[step + 1]?.start ?? from)),
    )
    const rest = plain(source.slice(last?.end, (last?.end ?? 0) + LOOKAHEAD))
    if (last !== citation && !/^ (?:are|remain) /.test(rest)) return []
    if (CONDITION.test(source.slice(Math.max(0, citation.start - 20), citation.start))) return []
    const status = LEADS.map((lead) => statusAfter(lead, rest)).find(Boolean)
    return status === undefined ? [] : mentionOf(citation.reference, status)
  })
}

function plain(source: string): string {
  return source.replace(/[*_]|(?<=\n)> /g, '').replace(/\s+/g, ' ')
}

function statusAfter(lead: RegExp, text: string): string | undefined {
  const found = lead.exec(text)
  if (!found) return undefined
  const rest = text.slice(found[0].length).replace(/^`(\w+)`/, '$1')
  const [clause = ''] = rest.split(/[)|]|\. |(?<!by )(?=\bADR\b)/)
  const word = /^\P{L}{0,3}\p{L}/u.test(clause) ? leadingState(clause)?.word : undefined
  const isStatus = word !== undefined && AFTER_STATUS.test(clause.slice(clause.indexOf(word) + word.length))
  return isStatus && !IN_THE_PAST.test(clause) ? clause : undefined
}

/** A row is about the ADR that opens one of its first two cells. Its status is in the Status column, or alone in a cell. */
export function inRows(document: MarkdownDocument, node: Table): StatusMention[] {
  const { columns, rows } = readTable(node, document.text)
  if (columns.some((name) => /^(was|from|before|old|previous)\b/.test(name))) return []
  const column = columns.findIndex((name) => STATUS.test(name.replace(/ \(.*| as of .*/, '')))
  const isBare = ({ text }: Cell): boolean => leadingState(text)?.word === text.replace(/\P{L}/gu, '')
  return rows.flatMap(({ cells }) => {
    const cell = column === -1 ? cells.find(isBare) : cells[column]
    if (!cell) return []
    const subjects = cells.slice(0, column === -1 ? 1 : 2).flatMap(({ start, end }) => {
      const source = withoutStruck(document.text.slice(start, end))
      const [first] = citationsIn(document, source, start)
      return first && !/\p{L}/u.test(source.slice(0, first.start)) ? first.reference : []
    })
    const subject = subjects.find(({ link }) => link !== undefined) ?? subjects[0]
    return subject ? mentionOf(subject, withoutStruck(cell.text).trim()) : []
  })
}

/** A status with a second one in it, such as "Accepted, superseded by ADR-9", already tells of the change. */
function mentionOf(reference: Reference, status: string): StatusMention[] {
  const leading = leadingState(status)
  return leading && !hasStateWord(status.replace(leading.word, '')) ? [{ ...reference, ...leading }] : []
}
