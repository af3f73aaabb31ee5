// Finds the file that a fence is most like, and which of its lines that has.
import { LRUCache } from 'lru-cache'
import type { DocumentView } from '../../documents/store.js'
import { fileRole, isTooling } from '../../languages/roles.js'
import { languageOf, languageOfFence, type Language } from '../../languages/table.js'
import { namesIn } from '../../languages/words.js'
import { memo, oncePer } from '../../memo.js'
import { aspect } from '../../query/aspects.js'
import { relyOnTexts } from '../../query/premises.js'
import { query } from '../../query/query.js'
import type { Content } from '../../repo/content.js'
import { nameOf } from '../../repo/paths.js'
import { DECLARATION, type SnippetClaim } from './extract.js'
import { Code, comparableLines, wordsByLine } from './lines.js'

/** The file that is most like the fence. */
export interface Likeness {
  readonly path: string
  /** For each line of the fence: the file's line that has it, 0 if none does, or null if it tells nothing. */
  readonly lines: readonly (number | null)[]
}

/** Shares of a fence's lines: what makes a file worth asking history about, and what makes the fence a copy of it. */
const ALIKE = 0.5
const COPIED = 0.85
/** The share of the lost lines that shows where they went. */
const MOVED = 0.8
/** Linters swap these for each other. */
const DECLARING = /^(let|var|val|const|final|interface|type)$/
const MOST_FILES = 12

export async function likestFile(claim: SnippetClaim, view: DocumentView): Promise<Likeness | undefined> {
  const named = await Promise.all(claim.cited.map((path) => filesCitedAs(view, path)))
  const paths = new Set([
    ...named.flat(),
    ...(claim.probes.length > 0 ? await filesLike(view, claim.mark, claim.probes) : []),
  ])
  const all = await Promise.all([...paths].map((path) => likenessTo(view, path, claim)))
  return all.filter((one) => shareOf(one) >= ALIKE).sort((a, b) => shareOf(b) - shareOf(a))[0]
}

/** It outlasts most edits to the files that it finds, so a hook need not load what a search takes. */
const filesLike = query('files like', async (view: DocumentView, mark: string, probes: readonly string[]) => {
  const language = languageOfFence(mark)
  const found = language ? await view.filesThatMayHold(probes, productIn(language)) : []
  await relyOnTexts(view, found.slice(0, MOST_FILES + 1), probes)
  return found.length > MOST_FILES ? [] : found
})

const productIn = oncePer(
  (language: Language) => (path: string) => languageOf(path) === language && fileRole(path) === 'product',
)

async function filesCitedAs(view: DocumentView, cited: string): Promise<string[]> {
  const ending = `/${cited.replace(/^(\.{1,2}\/)+/, '')}`
  const paths = (await view.named(nameOf(cited))).filter((path) => `/${path}`.endsWith(ending))
  return paths.length > MOST_FILES
    ? []
    : paths.filter((path) => (cited.includes('/') ? fileRole(path) !== 'vendored' : fileRole(path) === 'product'))
}

const codeOf = oncePer<Content, Map<Language | undefined, Code>>(() => new Map())

/** Fences have many words in common. */
const includesIn = oncePer((content: Content) => {
  const answers = new Map<string, boolean>()
  return (word: string): boolean => memo(answers, word, () => content.includes(word))
})

/** One fence is held against many files in a row. */
const fences = new LRUCache<string, Fence>({ max: 64 })

interface Fence {
  readonly lines: readonly string[]
  readonly words: readonly (readonly string[])[]
}

const linesFound = aspect('snippets', (content, _, question) => {
  const [mark, code, least] = JSON.parse(question) as [string, string, number]
  const language = languageOfFence(mark)
  const { lines, words } = memo<string, Fence>(fences, `${mark} ${code}`, () => ({
    lines: comparableLines(language, code),
    words: wordsByLine(language, code),
  }))
  const telling = lines.filter(Boolean)
  // Most files that a search lets through are told apart without being read as code.
  let spare = Math.floor((1 - least) * telling.length)
  const isUnlike = (own: readonly string[], index: number): boolean =>
    lines[index] !== '' && !own.every(includesIn(content)) && --spare < 0
  if (words.some(isUnlike)) return lines.map((line) => (line ? 0 : null))
  const found = memo(codeOf(content), language, () => new Code(language, content.text())).find(telling)
  return lines.map((line) => (line ? (found.shift() ?? 0) : null))
})

/** @param least the share of the fence's lines below which a file may as well have none */
async function likenessTo(view: DocumentView, path: string, claim: SnippetClaim, least = ALIKE): Promise<Likeness> {
  if ((await view.entry(path))?.type !== 'file') return { path, lines: [] }
  return { path, lines: (await linesFound(view, path, JSON.stringify([claim.mark, claim.code, least]))) ?? [] }
}

/** In an old commit, where the file may have lain in another folder. */
export async function formerLikeness(
  view: DocumentView,
  path: string,
  claim: SnippetClaim,
): Promise<Likeness | undefined> {
  const paths = (await view.entry(path)) ? [path] : (await view.named(nameOf(path))).slice(0, MOST_FILES)
  const all = await Promise.all(paths.map((one) => likenessTo(view, one, claim)))
  return all.sort((a, b) => shareOf(b) - shareOf(a))[0]
}

/** A file that was split still has the code, in two places. A line or two can be anywhere by chance. */
export async function haveMoved(view: DocumentView, claim: SnippetClaim, lost: readonly number[]): Promise<boolean> {
  const [language, lines] = [languageOfFence(claim.mark), claim.code.split('\n')]
  if (!language || lost.length < 3) return false
  const sought = [lines[lost[1] ?? 0]?.trim() ?? '']
  const paths = (await view.filesThatMayHold(sought, productIn(language))).slice(0, MOST_FILES)
  await relyOnTexts(view, paths, sought)
  const others = await Promise.all(paths.map((path) => likenessTo(view, path, claim, 0)))
  return others.some((other) => lost.filter((index) => other.lines[index]).length >= MOVED * lost.length)
}

export function shareOf({ lines }: Likeness): number {
  return lines.filter(Boolean).length / Math.max(1, lines.filter((line) => line !== null).length)
}

export function firstLineOf({ lines }: Likeness): number | undefined {
  return lines.find(Boolean) ?? undefined
}

/** A copy's lines lie close together. Common lines can be found all over a file that it has nothing to do with. */
export function isCopy(likeness: Likeness, { cited }: SnippetClaim): boolean {
  const found = likeness.lines.filter((line): line is number => Boolean(line))
  const isClose = Math.max(...found) - Math.min(...found) <= 3 * likeness.lines.length
  const isCited = cited.some((path) => nameOf(path) === nameOf(likeness.path))
  return shareOf(likeness) >= COPIED && (isCited || isClose)
}

/** Whether the fence is offered as the product's own code. Any other copy is an example, and often works as it did. */
export function isExcerpt({ cited, code }: SnippetClaim, path: string): boolean {
  return (
    fileRole(path) === 'product' &&
    !isTooling(path) &&
    (DECLARATION.test(code) || cited.some((one) => nameOf(one) === nameOf(path)))
  )
}

/** How many words of the lost lines the file has nowhere. With none, the lines were only extended or rearranged. */
export function wordsLost(code: string, lost: readonly number[], file: string): number {
  const lines = code.toLowerCase().split('\n')
  const kept = namesIn(file.toLowerCase())
  return [...namesIn(lost.map((index) => lines[index]).join(' '))].filter(
    (word) => !kept.has(word) && !DECLARING.test(word),
  ).length
}

/** The places in the fence of the lines that the file had, and has no more. */
export function lostLines(was: Likeness, now: Likeness): number[] {
  return was.lines.flatMap((line, index) => (line && now.lines[index] === 0 ? index : []))
}

export function longestLost(code: string, now: Likeness | undefined): number {
  const lengths = code.split('\n').map((line, index) => (now?.lines[index] === 0 ? line.trim().length : 0))
  return lengths.indexOf(Math.max(...lengths))
}
