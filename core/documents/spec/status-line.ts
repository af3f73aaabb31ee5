// The stage that a spec states for itself, and what it says about a retirement.
import type { MarkdownDocument } from '../../markdown/document.js'
import { frontMatterOf, frontMatterValue } from '../../markdown/front-matter.js'
import { blocksUnder, hasContent } from '../../markdown/outline.js'
import { isPlaceholder, normalName, textOf } from '../../markdown/text.js'
import type { Point } from '../../markdown/tree.js'
import { excerpt } from '../../wording.js'
import type { Stage, StatusLine } from './model.js'
import type { Passage } from './passages.js'

interface Statement {
  readonly text: string
  readonly at: Point
}

const STAGE_WORDS: readonly (readonly [Stage, string])[] = [
  ['retired', 'retired|abandoned|superseded|withdrawn|cancell?ed|rejected|dropped|obsolete|deprecated'],
  ['in-progress', 'in[ _-]progress|implementing|building|underway|wip|(?:partially|partly|mostly) \\w+'],
  ['complete', '(?:implementation |fully |all phases )?(?:completed?|done|implemented|shipped|built|finished|landed)'],
  ['draft', 'draft|proposed|proposal|planned|not started|todo'],
]
const STATUS_NAME = /^((spec|plan|current|overall|implementation|document) )?status$/
const REASON_NAME = /^(why|reason|retirement|retired|abandoned)\b|\b(retirement|retired|abandoned)$/
const WHEN_AND_WHERE = /\b(on|in|at|as of|by|commit|see|[\da-f]{7,40})\b/gi
const COMMIT = /(?<![\w/@#.-])(commit |`)?([\da-f]{7,40})(?![\w/-]|\.\w)/g
const LONGEST_REASON = 400
const MOST_COMMITS = 10

/** @param outside the passages that are in no phase, since a phase's Status label is its own */
export function statusLineOf(document: MarkdownDocument, outside: readonly Passage[]): StatusLine | undefined {
  for (const { text, at } of statementsOf(document, outside)) {
    for (const [stage, words] of STAGE_WORDS) {
      const [opening, word] = new RegExp(`^[^\\p{L}]{0,16}(${words})\\b`, 'iu').exec(text) ?? []
      if (!opening || !word) continue
      const after = text.slice(opening.length)
      // A template lists every choice.
      if (/^ ?[|/] ?(draft|review|in progress|approved|complete|done|accepted)/i.test(after)) return undefined
      if (stage === 'complete' && /^ in part\b/i.test(after)) return { stage: 'in-progress', word, at, commits: [] }
      if (stage !== 'retired') return { stage, word, at, commits: [] }
      const accounts = [{ text: after, at }, ...accountsOf(document)]
      const reason = accounts.find((account) => givesReason(account.text))?.text.replace(/^[\s:.,;—–-]+/, '')
      return {
        stage,
        word,
        at,
        reason: reason && excerpt(reason, LONGEST_REASON),
        commits: commitsIn(accounts, document),
      }
    }
  }
  return undefined
}

function frontMatterStatements(document: MarkdownDocument, keys: readonly string[]): Statement[] {
  const frontMatter = frontMatterOf(document.text) ?? ''
  return keys.flatMap((key) => {
    const found = frontMatterValue(frontMatter, key)
    return found && !/^(null|~)$/.test(found.value) ? [{ text: found.value, at: { line: found.line, column: 1 } }] : []
  })
}

function statementsOf(document: MarkdownDocument, outside: readonly Passage[]): Statement[] {
  // Further down, a Status label is that of a task, a question or an option.
  const [, , ...later] = document.sections()
  const isHeader = (name: string): boolean => /^(status|meta ?data|overview|summary|document \w+)\b/.test(name)
  const headerEnd = later.find(({ name }) => !isHeader(name))?.at.line ?? Infinity
  const stated = outside.flatMap(({ text, at, type, row, section }, index): Statement[] => {
    if (type === 'heading' && STATUS_NAME.test(section.name)) {
      const next = outside[index + 1]
      return next && next.at.line <= section.endLine ? [next] : []
    }
    if (type === 'code' || at.line >= headerEnd) return []
    if (row) return STATUS_NAME.test(normalName(row.cells[0] ?? '')) ? [{ text: row.cells[1] ?? '', at }] : []
    const label = /(?:^[^\p{L}]{0,8}(?:(?:spec|plan|current|overall) )?|[|·•] )status ?[:：.—–] ?/iu.exec(text)
    return label ? [{ text: text.slice(label.index + label[0].length), at }] : []
  })
  return [...frontMatterStatements(document, ['status']), ...stated]
}

/** The labels and sections that tell why a spec was retired. */
function accountsOf(document: MarkdownDocument): Statement[] {
  const sections = document.sections().filter((section) => section.depth > 1 && hasContent(section))
  const underStatus = sections.filter(({ name }) => STATUS_NAME.test(name)).map((part) => ({ ...part, skip: 1 }))
  const named = sections.filter(({ name }) => REASON_NAME.test(name)).map((part) => ({ ...part, skip: 0 }))
  return [
    ...frontMatterStatements(document, ['reason', 'retirement', 'superseded-by', 'superseded_by']),
    ...document.fields().flatMap(({ name, value, at }) => {
      return REASON_NAME.test(name) || name === 'superseded by' ? [{ text: value, at }] : []
    }),
    ...[...underStatus, ...named].map((part) => ({
      text: textOf(blocksUnder({ ...part, heading: undefined }).slice(part.skip)),
      at: part.at,
    })),
  ]
}

function givesReason(text: string): boolean {
  const words = text.replace(WHEN_AND_WHERE, '')
  return (/\p{L}/u.test(words) && !isPlaceholder(words)) || /#\d/.test(text)
}

function commitsIn(accounts: readonly Statement[], document: MarkdownDocument): StatusLine['commits'] {
  const commits = new Map<string, Point>()
  for (const { text, at } of accounts) {
    for (const [, cue, id = ''] of text.matchAll(COMMIT)) {
      const isHash = cue !== undefined || (/\d/.test(id) && /[a-f]/.test(id)) || id.length === 40
      if (isHash && !commits.has(id) && commits.size < MOST_COMMITS) commits.set(id, at)
    }
  }
  // One that is linked may well be another repository's.
  return Array.from(commits, ([id, at]) => ({ id, at })).filter(({ id }) => !document.text.includes(`/commit/${id}`))
}
