import { memo } from '../memo.js'
import { READ_TYPES, isInSearch, withSearches, type Reads, type Search } from './reads.js'

type ReadType = (typeof READ_TYPES)[number]

const LISTED = new Set<string>(READ_TYPES)

/** The fact whose answer differs after any change at all. */
export const EVERYTHING = 'everything'

/** Past this many files of one walked folder, it is cheaper to remember the folder. */
const MOST_NAMED_FILES = 200

/** A query that was asked, and what it gave. */
export interface Call {
  readonly name: string
  readonly ask: (view: unknown, ...args: unknown[]) => Promise<Call['answer']>
  readonly args: readonly unknown[]
  readonly answer: { readonly value: unknown; readonly reads: Reads }
}

/** Collects what one computation reads, itself and through the queries that it asks. */
export class Recorder {
  usesHistory = false
  readonly #own = new Map<ReadType, Set<string>>()
  readonly #inner = new Set<Reads>()
  /** In the order in which they were answered. */
  readonly calls: Call[] = []
  readonly #called = new Set<Reads>()

  /** @param facts another recorder's, where this one is for an old commit, of which only the facts can change */
  constructor(readonly facts = new Map<string, string>()) {}

  of(type: ReadType): Set<string> {
    return memo(this.#own, type, () => new Set())
  }

  include(reads: Reads): void {
    if (this.#inner.has(reads)) return
    this.#inner.add(reads)
    this.#note(reads)
  }

  called(call: Call): void {
    if (this.#called.has(call.answer.reads)) return
    this.#called.add(call.answer.reads)
    this.calls.push(call)
    this.#note(call.answer.reads)
  }

  /** Takes over all that another has recorded. */
  absorb(other: Recorder): void {
    this.include(other.readsWith([]))
    for (const call of other.calls) this.called(call)
  }

  #note(reads: Reads): void {
    this.usesHistory ||= reads.usesHistory === true
    for (const notice of reads.notices ?? []) this.of('notices').add(notice)
    for (const question in reads.facts) this.facts.set(question, reads.facts[question] as string)
  }

  reads(): Reads {
    return this.readsWith(this.calls)
  }

  /** Without the files and texts that only its other calls read. */
  readsWith(calls: readonly Call[]): Reads {
    const reads: { -readonly [Key in keyof Reads]: Reads[Key] } = {}
    if (this.facts.size > 0) reads.facts = Object.fromEntries(this.facts)
    if (this.usesHistory) reads.usesHistory = true
    const own: Partial<Record<ReadType, string[]>> = {}
    for (const [type, items] of this.#own) own[type] = [...items]
    // Files that other queries read are no sign that a walked folder was read through.
    const parts = [withSearches(own, MOST_NAMED_FILES), ...this.#inner, ...calls.map(({ answer }) => answer.reads)]
    const lists = new Map<string, (readonly string[])[]>()
    const searches = new Map<string, Search>()
    const isEverything = this.facts.has(EVERYTHING)
    for (const part of parts) {
      for (const type in part) {
        const list = part[type as ReadType]
        if (list?.length && (isEverything ? type === 'notices' : LISTED.has(type)))
          memo(lists, type, () => []).push(list)
      }
      if (part.searches) for (const one of part.searches) searches.set(`${one.folder}/${one.extensions.join()}`, one)
    }
    for (const [type, ofType] of lists) reads[type as ReadType] = ofType.length === 1 ? ofType[0] : union(ofType)
    if (searches.size > 0) {
      const all = (reads.searches = [...searches.values()])
      reads.files = reads.files?.filter((file) => !all.some((search) => isInSearch(search, file)))
    }
    return reads
  }
}

function union(lists: readonly (readonly string[])[]): string[] {
  const all = new Set<string>()
  for (const list of new Set(lists)) for (const item of list) all.add(item)
  return [...all]
}
