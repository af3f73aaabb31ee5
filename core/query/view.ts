import { UnreadableError } from '../errors.js'
import { memo, once } from '../memo.js'
import type { Content } from '../repo/content.js'
import type { Git } from '../repo/git.js'
import { History } from '../repo/history.js'
import { extensionOf, nameOf } from '../repo/paths.js'
import { remotesOf, type Remote } from '../repo/remotes.js'
import type { Entry, Snapshot } from '../repo/snapshot.js'
import { everyPathOf, pathsNamed } from './paths-by-name.js'
import type { Reads } from './reads.js'
import { EVERYTHING, Recorder } from './recorder.js'
import type { Revision } from './revision.js'
import { filesThatMayHold, filesWithWords, type Among, type PathTest } from './text-search.js'

/**
 * A snapshot that records what is read through it. Rules and kinds of claim are given nothing else, so what they
 * compute can be kept for exactly as long as it is right.
 */
export class View<Settings = unknown> implements Snapshot {
  #history: History | undefined

  /** Both are for the query layer alone: what is read through the revision is not recorded. */
  constructor(
    readonly revision: Revision<Settings>,
    readonly recorder = new Recorder(),
  ) {}

  get kind(): Snapshot['kind'] {
    return this.revision.snapshot.kind
  }

  get root(): string {
    return this.revision.snapshot.root
  }

  /** What is done with it needs `git`, which records it. */
  get commit(): string | undefined {
    return this.revision.snapshot.commit
  }

  /** Only the day may be relied on. */
  get now(): Date {
    this.#note('day')
    return this.revision.environment.now
  }

  /** Sentences about the run as a whole. Each is said once. */
  get notices(): Set<string> {
    return this.recorder.of('notices')
  }

  get history(): History {
    this.recorder.usesHistory = true
    return (this.#history ??= new History(this.revision.environment.repository, this.revision.snapshot, {
      onFile: (path) => this.recorder.of('files').add(path),
      onUncommitted: () => this.dependOnEverything(),
    }))
  }

  head(): Promise<string | undefined> {
    if (this.revision === this.revision.present) this.#note('head')
    return this.revision.snapshot.head()
  }

  git(): Git | undefined {
    this.#note('git')
    return this.revision.snapshot.git()
  }

  async entry(path: string): Promise<Entry | undefined> {
    const entry = await this.revision.snapshot.entry(path)
    this.recorder.of(entry?.type === 'folder' ? 'folders' : 'entries').add(path)
    return entry
  }

  list(folder: string): Promise<readonly Entry[]> {
    this.recorder.of('lists').add(folder)
    return this.revision.snapshot.list(folder)
  }

  walk(folder: string): Promise<readonly Entry[]> {
    this.recorder.of('walks').add(folder)
    return this.revision.snapshot.walk(folder)
  }

  read(path: string): Promise<Content> {
    this.recorder.of('files').add(path)
    return this.revision.snapshot.read(path).catch((error: unknown) => this.rethrow(path, error))
  }

  contentId(path: string): Promise<string | undefined> {
    this.recorder.of('files').add(path)
    return this.revision.snapshot.contentId(path)
  }

  /** An old commit goes by today's rules. */
  async isIgnored(path: string): Promise<boolean> {
    const answer = await this.revision.fact(`ignored ${path}`)
    this.recorder.facts.set(`ignored ${path}`, answer)
    return answer === 'true'
  }

  /** Where the repository is published. */
  async remotes(): Promise<readonly Remote[]> {
    const { repository, fromGit } = this.revision.environment
    const [{ git }, state] = [repository, await this.revision.fact('remotes')]
    this.recorder.facts.set('remotes', state)
    return git ? (memo(fromGit, `remotes ${state}`, () => remotesOf(git)) as Promise<Remote[]>) : []
  }

  /** Every file with one of these extensions. Any change to such a file counts as a change to what was read. */
  async filesOfType(extensions: readonly string[]): Promise<Entry[]> {
    this.recorder.include({ searches: [{ folder: '', extensions }] })
    const entries = await this.revision.snapshot.walk('')
    return entries.filter(({ type, path }) => type === 'file' && extensions.includes(extensionOf(path)))
  }

  /** The files and folders with this name, wherever they are. */
  named(name: string): Promise<readonly string[]> {
    this.recorder.of('names').add(name)
    return pathsNamed(this.revision, name)
  }

  /** The same, with those that any commit had. It is far cheaper than following a document through history. */
  async everNamed(name: string): Promise<readonly string[]> {
    this.recorder.usesHistory = true
    this.recorder.of('names').add(nameOf(name))
    return (await everyPathOf(this.revision.present)).get(name) ?? []
  }

  /**
   * Every file that holds one of the texts, in any case, and a few that do not: read those that matter. The others are
   * not read, so an edit to them changes nothing until it brings in one of the texts. To count them, see `relyOnTexts`.
   * @param among paths, or a test of a path that stays the same function from call to call
   */
  filesThatMayHold(texts: readonly string[], among: Among): Promise<string[]> {
    for (const text of texts) this.recorder.of('texts').add(text.toLowerCase())
    return filesThatMayHold(this.revision, texts, among)
  }

  /**
   * The same for whole words, in any spelling, which is quicker and lets hardly any other file through.
   * @param phrases a file must have all words of one. `wantedFor` tells what else a phrase can say.
   */
  filesWithWords(phrases: readonly string[], among: PathTest): Promise<string[]> {
    for (const phrase of phrases) this.recorder.of('words').add(phrase)
    return filesWithWords(this.revision, phrases, among)
  }

  /** The files of an old commit. */
  at(commit: string): this {
    return this.over(this.revision.at(commit), new Recorder(this.recorder.facts))
  }

  /** Computes through a view of its own, to tell what that read. It counts as read here too. */
  async recording<Value>(compute: (view: this) => Promise<Value>): Promise<{ value: Value; reads: () => Reads }> {
    const view = this.over(this.revision, new Recorder())
    const value = await compute(view).finally(() => this.recorder.absorb(view.recorder))
    return { value, reads: once(() => view.recorder.reads()) }
  }

  /**
   * For a result that only tells what a commit can change. It depends on the `.gitignore` files in place of git's answers
   * about ignored paths, which would cost a process each time that it is used, and it says nothing about the run.
   */
  async byCommittedRules<Value>(compute: (view: this) => Promise<Value>): Promise<Value> {
    const view = this.over(this.revision, new Recorder())
    const value = await compute(view)
    const { facts = {}, ...reads } = view.recorder.reads()
    const kept = Object.entries(facts).filter(([question]) => !question.startsWith('ignored '))
    this.include({ ...reads, facts: Object.fromEntries(kept), notices: [] })
    for (const path of await this.named('.gitignore')) await this.contentId(path)
    return value
  }

  include(reads: Reads): void {
    this.recorder.include(reads)
  }

  dependOnEverything(): void {
    this.#note(EVERYTHING)
  }

  /** A file that cannot be read today, such as one in Git LFS, may be tomorrow with no change to its id. */
  rethrow(path: string, error: unknown): never {
    if (error instanceof UnreadableError && this.revision.present === this.revision)
      this.recorder.facts.set(`readable ${path}`, 'false')
    throw error
  }

  over(revision: Revision<Settings>, recorder: Recorder): this {
    return new (this.constructor as new (...args: unknown[]) => this)(revision, recorder)
  }

  /** The answer is filled in when the query ends. */
  #note(question: string): void {
    if (!this.recorder.facts.has(question)) this.recorder.facts.set(question, '')
  }
}
