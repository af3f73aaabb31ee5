// A document says something about the repository. It was so when written, it is not so now, and some commit did it.
// A kind of claim says what to look at and how to compare. The engine finds the origin and the commit, and keeps results.
import type { DocumentFile } from '../documents/file.js'
import type { Reader } from '../documents/reader.js'
import type { DocumentView } from '../documents/store.js'
import type { MarkdownDocument } from '../markdown/document.js'
import type { Point } from '../markdown/tree.js'
import type { Among, FormerFile } from '../query/former-files.js'
import type { CommitSummary, Turn } from '../repo/history.js'
import type { Watch } from '../shell/types.js'
import type { Fix } from './fix.js'
import type { Fact } from './restated/fact.js'
import type { Status } from './status.js'
import type { Trail } from './trail.js'

/** Plain data. */
export interface Claim {
  readonly at: Point
  /** Just past its last character. If left out, it ends where its identity does. */
  readonly end?: Point
}

/** A file or folder of the repository, and a line of it. */
export interface Place {
  readonly path: string
  readonly line?: number
}

export interface Verdict {
  /** `unchecked` counts neither way: it is not about this repository, or there is no telling. */
  readonly status: Status
  /** When it was last true. The engine looks between there and now for the commit that broke it. */
  readonly since?: Then<Claim, unknown>
  /** What backs it today. Editors go there, and `impact` asks by it. */
  readonly backedBy?: Place
}

/** A claim at the commit that wrote one of its wordings. */
export interface Then<Own extends Claim, Seen> {
  readonly claim: Own
  readonly commit: CommitSummary
  /** The document's path at that commit. */
  readonly document: string
  readonly view: DocumentView
  seen(): Promise<Seen>
}

/** Nothing is looked up until it is asked for, so ask only about a claim that fails today. */
export interface Past<Own extends Claim, Seen> {
  /** The latest wording that passes the test. Undefined if none does, or if a later one brought in a doubt such as "no longer". */
  lastTrue(wasTrue: (then: Then<Own, Seen>) => boolean | Promise<boolean>): Promise<Then<Own, Seen> | undefined>
  /** Each wording that it has had, newest first. The newest may not be committed. */
  trail(): Promise<Trail<Own>>
  /** One of the trail's steps. Undefined if it is not committed. */
  at(step: number): Promise<Then<Own, Seen> | undefined>
  /** The files that a step was written against: those of its commit, or today's. */
  filesAt(step: number): Promise<DocumentView>
  /** The files and folders with this name that any commit had. Where there is none, the rest need not be asked. */
  everNamed(name: string): Promise<readonly string[]>
  /** The same for words: old versions of files that may have them. Of a long history only a sample is searched. */
  formerFiles(texts: readonly string[], among: Among, isLikely?: Among): Promise<readonly FormerFile[]>
}

/** A claim, and what became of it. */
export interface Story<Own extends Claim, Seen, Judged extends Verdict> {
  readonly claim: Own
  readonly document: string
  readonly view: DocumentView
  readonly now: Seen
  readonly verdict: Judged
  readonly past: Past<Own, Seen>
  /** The latest change that made it fail, if history shows one. `sidesOf` gives the files before and after it. */
  turn(): Promise<Turn | undefined>
}

/** What to tell about a claim that fails. Plain data. */
export interface Explanation {
  /** The id of the rule that reports it. */
  readonly rule: string
  /** Stays the same when lines move: baselines match on it. */
  readonly subject: string
  readonly message: string
  /** Lines of evidence. They follow the one that names the commit. */
  readonly details?: readonly string[]
  /** Only a repair that is certain. */
  readonly fix?: Fix
  /** The line of code that it is at odds with. If left out, it is what took the place of the line that backed it. */
  readonly cause?: Required<Place>
  /** Claims on one line that have the same `topic` make one finding, with one fix for all. */
  readonly topic?: string
  /** What is out of date. The other lines that state it are reported with it. */
  readonly fact?: Fact
  /** The separate things that are wrong with it. One more makes it a new finding under `--staged` and `--since`. */
  readonly faults?: readonly string[]
  /** How far off it is, where a rule may bear with a little. */
  readonly distance?: number
  /** True if a rule bears with it unless told otherwise. What broke it is then looked for only where it is shown. */
  readonly isSlight?: boolean
  /** What is dear to work out, and is left out likewise. */
  readonly evidence?: () => Promise<Pick<Explanation, 'details' | 'cause'>>
  /** Lines that go before the one that names the commit. */
  readonly preface?: readonly string[]
  /** Given, even as undefined, where the kind knows better than `Story.turn` what broke it. */
  readonly turn?: CommitSummary | 'uncommitted'
}

/** Claims that are read out of living documents. */
interface Extracted<Own> {
  /** A document with none of them, in any case, is not read for this kind. */
  readonly keywords?: readonly string[]
  /** Pure, and the same for every copy of the document. It leaves out what the document tells as past. */
  extract(document: MarkdownDocument, file: DocumentFile): readonly Own[] | Promise<readonly Own[]>
}

/** Claims that are part of a model which is read anyway. */
interface Modelled<Own> {
  readonly reader: Reader<unknown>
  claimsIn(model: unknown): readonly Own[]
  /** True if they count in records, such as ADRs, too. */
  readonly countsInRecords?: boolean
}

interface Judging<Own extends Claim, Seen, Judged extends Verdict> {
  /** A plain word, such as "path". The Report counts by it. */
  readonly id: string
  /**
   * Its text as the document has it, from its start and on one line. Older versions of the document are searched for
   * that, so they need not be parsed.
   */
  identity(claim: Own, now?: Seen): string
  /** Where its identity starts, if that is not where the claim does. */
  identityAt?(claim: Own, now: Seen): Point | undefined
  /** All that `compare` needs to know of a snapshot, as plain data. It is asked of today's files and of old commits. */
  observe(claim: Own, view: DocumentView, document: string): Promise<Seen>
  compare(claim: Own, now: Seen, past: Past<Own, Seen>): Judged | Promise<Judged>
  /** For a claim that is `changed` or `broken`. Undefined if there is nothing to report after all, which makes it `unchecked`. */
  explain(story: Story<Own, Seen, Judged>): Promise<Explanation | undefined>

  /** In place of `identity`, for claims that may be reworded beyond a search for text. Old versions are then parsed. */
  readonly wording?: {
    signature(claim: Own): string
    /** What a claim with a new signature was in the version before. */
    predecessor(claim: Own, newer: readonly Own[], older: readonly Own[]): Own | undefined
    /** Two versions of a document without what has no part in how their claims differ, so that less is parsed. */
    narrowed?(older: string, newer: string): readonly string[]
  }
  /** More to keep about every claim, whatever its verdict. Plain data. Such a kind has no first pass. */
  describe?(story: Story<Own, Seen, Judged>): Promise<unknown>
  /**
   * Equal for two observations that give the same verdict. Only for a kind in which nothing else of today's files can bring
   * about a finding: a comparison then passes over a claim whose essence is the same on both sides.
   */
  essence?(seen: Seen): string
  /** In place of `observe` and `compare`, while the commit that broke it is looked for. */
  statusIn?(view: DocumentView, story: Story<Own, Seen, Judged>): Promise<Status>
  /** What it looks at, as far as its text tells. A comparison passes over it unless a change hits one, so leave none out. */
  watches?(claim: Own): readonly Watch[]
}

export type ClaimKind<Own extends Claim = Claim, Seen = unknown, Judged extends Verdict = Verdict> = Judging<
  Own,
  Seen,
  Judged
> &
  (Extracted<Own> | Modelled<Own>)

/** A claim with its verdict. Plain data. */
export interface JudgedClaim {
  /** Its index among the claims of its kind in its document. */
  readonly index: number
  readonly status: Status
  readonly backedBy?: Place
  /** The commit at which it was last written as true. */
  readonly origin?: CommitSummary
  /** For a claim that is `changed` or `broken`. */
  readonly failure?: Explanation & { readonly at: Point; readonly end: Point; readonly text: string }
  /** What the kind's `describe` gave. */
  readonly description?: unknown
}
