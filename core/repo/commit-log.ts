import { UserError, messageOf } from '../errors.js'
import { memo } from '../memo.js'
import { OF_SUBMODULE } from './changes.js'
import { Commit, HEADER } from './commit.js'
import { lackOfTrees } from './deleted-paths.js'
import { causeOf } from './git-process.js'
import type { Git } from './git.js'

interface Link {
  readonly commit: Commit
  /** Its first parent, once a walk has gone there. */
  next: Link | undefined
}

const TREELESS =
  'This clone lacks the folders of older commits, so its history cannot be read. ' +
  'Run `git fetch --refetch --filter=blob:none`, or clone without `--filter=tree:0`.'

export const LOG_FLAGS = ['-z', '--raw', '--no-abbrev', '--no-renames', '--diff-merges=first-parent', '--no-notes']
/** No commit has this id, so waiting for it reads the whole log. */
const END = ''

/** One `git log` of the whole repository for all who ask. It is read only as far as they need. */
export class CommitLog {
  readonly #commits = new Map<string, Link>()
  readonly #waiting = new Map<string, (() => void)[]>()
  readonly #deleted = new Set<string>()
  /** One string for each path, which is quicker to look up than its thousands of copies. */
  readonly #paths = new Map<string, string>()
  #stream: NodeJS.ReadableStream | undefined
  #ended = false
  #failure: UserError | undefined
  #unread = ''
  #record: string | undefined
  #open: Commit | undefined

  constructor(private readonly git: Git) {}

  /**
   * The first commit to pass a test on the line of first parents from `start`, itself included. Thousands of these walks
   * cover the same commits, so they follow links and wait only where the log has not been read yet.
   */
  async firstOnLine(start: string, passes: (commit: Commit) => boolean): Promise<Commit | undefined> {
    let link = this.#commits.get(start) ?? (await this.#link(start))
    while (link && !passes(link.commit)) {
      const parent = link.commit.parents[0]
      if (parent === undefined) return undefined
      link = link.next ??= this.#commits.get(parent) ?? (await this.#link(parent))
    }
    return link?.commit
  }

  /** Undefined if HEAD does not descend from it. */
  async get(id: string): Promise<Commit | undefined> {
    return (await this.#link(id))?.commit
  }

  /** Reads on to the end, without being waited for. */
  readAhead(): void {
    if (!this.#ended && !this.#waiting.has(END)) void this.#arrival(END)
  }

  /** Every path that a commit deleted or renamed. It reads the log to its end, and rejects as `deletedPaths` does. */
  async deletedPaths(): Promise<string[]> {
    await this.#link(END).catch((error: unknown) => {
      throw messageOf(error) === TREELESS ? lackOfTrees() : error
    })
    return [...this.#deleted]
  }

  async #link(id: string): Promise<Link | undefined> {
    if (!this.#commits.has(id) && !this.#ended) await this.#arrival(id)
    const link = this.#commits.get(id)
    if (!link && this.#failure) throw this.#failure
    return link
  }

  #arrival(id: string): Promise<void> {
    return new Promise((resolve) => {
      memo(this.#waiting, id, () => []).push(resolve)
      ;(this.#stream ??= this.#start()).resume()
    })
  }

  #start(): NodeJS.ReadableStream {
    const tips = [this.git.head ?? 'HEAD', ...this.git.mergeHeads()]
    const flags = [...LOG_FLAGS, '--ignore-submodules=none', '--format=%x01%H %P%x01%cI%x01%s']
    const child = this.git.start(['log', ...flags, ...tips, '--'])
    let stderr = ''
    child.stdin.end()
    child.stderr.setEncoding('utf8').on('data', (chunk: string) => (stderr += chunk))
    // It is read as bytes, since one wide character would double the size of all the text around it.
    child.stdout.setEncoding('latin1').on('data', (chunk: string) => {
      this.#receive(chunk)
      if (this.#waiting.size === 0) child.stdout.pause()
    })
    child.on('error', () => {})
    child.on('close', (code) => {
      if (code === 0) this.#closeCommit()
      else if (stderr.includes('promisor')) this.#failure = new UserError(TREELESS)
      else this.#failure = new UserError(`git cannot read this repository's history: ${causeOf(stderr)}`)
      this.#ended = true
      for (const answer of [...this.#waiting.values()].flat()) answer()
      this.#waiting.clear()
    })
    return child.stdout
  }

  #receive(chunk: string): void {
    const fields = (this.#unread + chunk).split('\0')
    this.#unread = fields.pop() ?? ''
    for (const field of fields) {
      if (this.#record !== undefined) {
        const path = this.#paths.get(field) ?? this.#newPath(field)
        if (this.#record.endsWith('D')) this.#deleted.add(path)
        if (!OF_SUBMODULE.test(this.#record)) this.#open?.add(this.#record, path)
        this.#record = undefined
      } else if (field.startsWith(HEADER)) {
        this.#closeCommit()
        this.#open = new Commit(field)
      } else if (field !== '') {
        this.#record = field.trimStart()
      }
    }
  }

  /** A copy, since V8 compares slices of a longer text slowly. Nearly every path is its own key. */
  #newPath(bytes: string): string {
    const path = Buffer.from(bytes, 'latin1').toString()
    this.#paths.set(path === bytes ? path : bytes, path)
    return path
  }

  #closeCommit(): void {
    const commit = this.#open
    if (!commit) return
    this.#commits.set(commit.id, { commit, next: undefined })
    for (const answer of this.#waiting.get(commit.id) ?? []) answer()
    this.#waiting.delete(commit.id)
  }
}
