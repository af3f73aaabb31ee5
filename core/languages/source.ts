// A file's code, and what stands around each use of a word in it.
import { memo, once, oncePer } from '../memo.js'
import type { Content } from '../repo/content.js'
import { countWhile } from '../sorted.js'
import { lex, type Lexed } from './comments.js'
import { Nesting } from './nesting.js'
import { anySpellingOf } from './spelling.js'
import { languageOf, type Language } from './table.js'
import { hasWord, offsetsByWord, offsetsOfWord, singleSpaced } from './words.js'

/** How much text on either side of a word can tell what it is. */
const REACH = 200
/** Looking for this many words one by one costs about as much as listing all. */
const MOST_SCANS = 16

export class Source {
  readonly language: Language | undefined
  #lines: Nesting | undefined
  readonly #exact = new Map<string, readonly Use[]>()
  readonly #spelt = new Map<string, readonly Use[]>()

  constructor(
    readonly path: string,
    readonly text: string,
  ) {
    this.language = languageOf(path)
  }

  readonly lexed = once((): Lexed => lex(this.language, this.text))

  /** Without comments. */
  get code(): string {
    return this.lexed().code
  }

  get lines(): Nesting {
    return (this.#lines ??= new Nesting(this.code))
  }

  isIn(...languages: string[]): boolean {
    return languages.includes(this.language?.name ?? '')
  }

  /** Where the code has exactly this word. */
  uses(word: string): readonly Use[] {
    return memo(this.#exact, word, () => this.#offsetsOf(word).map((offset) => new Use(this, word, offset)))
  }

  #offsetsOf(word: string): readonly number[] {
    if (this.#exact.size >= MOST_SCANS && /^\w+$/.test(word)) return this.#offsetsByWord().get(word) ?? []
    // A file that lacks the first word asked for may never need to be lexed.
    return this.#exact.size > 0 || hasWord(this.text, word) ? offsetsOfWord(this.code, word) : []
  }

  readonly #offsetsByWord = once(() => offsetsByWord(this.code))

  usesInAnySpelling(name: string): readonly Use[] {
    return memo(this.#spelt, name, () => this.usesOf(anySpellingOf(name)))
  }

  /** @param pattern with the `g` flag */
  usesOf(pattern: RegExp): Use[] {
    return Array.from(this.code.matchAll(pattern), (match) => new Use(this, match[0], match.index))
  }
}

const sourcesOf = oncePer<Content, Map<string, Source | undefined>>(() => new Map())

/** Undefined for a file that is no text. */
export function sourceOf(path: string, content: Content): Source | undefined {
  return memo(sourcesOf(content), path, () => (content.isBinary ? undefined : new Source(path, content.text())))
}

/** One place where code has a word. */
export class Use {
  #before: string | undefined
  #after: string | undefined

  constructor(
    readonly source: Source,
    readonly word: string,
    readonly offset: number,
  ) {}

  /** What its line has before it. */
  get before(): string {
    const above = this.#before ?? this.#above()
    return (this.#before ??= above.slice(above.lastIndexOf('\n') + 1))
  }

  get after(): string {
    return (this.#after ??= this.#below().split('\n', 1)[0] ?? '')
  }

  /** What comes before it, as if on one line, since a call is often wrapped. */
  get lead(): string {
    return singleSpaced(this.#above())
  }

  get trail(): string {
    return singleSpaced(this.#below())
  }

  get line(): number {
    return this.source.lines.indexAt(this.offset) + 1
  }

  /** The string that it stands in, with its quotes. */
  get string(): string | undefined {
    const { code, stringEdges } = this.source.lexed()
    const passed = countWhile(stringEdges, (edge) => edge <= this.offset)
    return passed % 2 === 1 ? code.slice(stringEdges[passed - 1], stringEdges[passed]) : undefined
  }

  /** Whether it is all that a string holds. */
  get isWholeString(): boolean {
    return /["'`]$/.test(this.before) && this.after[0] === this.before.at(-1)
  }

  /** Whether it stands in a sentence for people, such as a hint or a help text. */
  get isInMessage(): boolean {
    return /\S\s+\S+\s+\S/.test(this.string?.slice(0, 2 * REACH) ?? '')
  }

  /** The lines that enclose its line by their indentation, innermost first. */
  parents(most = 4): string[] {
    const { lines } = this.source
    const found: string[] = []
    for (let at = lines.parentOf(this.line - 1); at !== undefined && found.length < most; at = lines.parentOf(at))
      found.push(lines.at(at).trim())
    return found
  }

  #above(): string {
    return this.source.code.slice(Math.max(0, this.offset - REACH), this.offset)
  }

  #below(): string {
    const end = this.offset + this.word.length
    return this.source.code.slice(end, end + REACH)
  }
}
