import type { ChildProcessWithoutNullStreams } from 'node:child_process'
import type { Git } from './git.js'

export interface GitObject {
  readonly id: string
  readonly type: string
  readonly data: Buffer
}

interface Request {
  readonly name: string
  readonly answer: (object: GitObject | undefined) => void
}

const NEWLINE = 0x0a

/** Reads objects through one long-lived `git cat-file --batch`. Requests made together travel together. */
export class ObjectStore {
  readonly #git: Git
  #child: ChildProcessWithoutNullStreams | undefined
  /** Sent to git, oldest first. Those before `#answered` are done. */
  #requests: Request[] = []
  #answered = 0
  #unsent = ''
  #header = ''
  #arriving: { readonly object: GitObject; readonly buffer: Buffer; filled: number } | undefined
  /** Set once git has died on a missing object, as it does in a partial clone that may not fetch. */
  #present: Promise<ReadonlySet<string>> | undefined
  #closed = false
  #hasLacked = false

  constructor(git: Git) {
    this.#git = git
  }

  /** The object with this id, or undefined if the clone lacks it. */
  async read(name: string): Promise<GitObject | undefined> {
    const object = await this.find(name)
    if (!object) this.noteLack(name)
    return object
  }

  noteLack(name: string): void {
    // A branch or a short id comes from a document, and may well name nothing.
    this.#hasLacked ||= /^[0-9a-f]{40}/.test(name)
  }

  /** Whether it has been asked for an object that the clone lacks. */
  get hasLacked(): boolean {
    return this.#hasLacked
  }

  /** The same for what may well name nothing, such as the id of a file as it once was on disk. */
  async find(name: string): Promise<GitObject | undefined> {
    if (this.#closed) throw new Error('The repository was read after it had been closed.')
    if (this.#present && /^[0-9a-f]{40,}$/.test(name) && !(await this.#present).has(name)) return undefined
    return new Promise((answer) => {
      this.#requests.push({ name, answer })
      if (this.#unsent === '') setImmediate(() => this.#send())
      this.#unsent += `${name}\n`
    })
  }

  /** Starts git ahead of the first request, for a caller that is waiting anyway and is sure to make one. */
  prepare(): void {
    if (!this.#closed) this.#child ??= this.#start()
  }

  close(): void {
    this.#closed = true
  }

  #send(): void {
    if (this.#unsent === '' || this.#closed) return
    this.#child ??= this.#start()
    this.#child.stdin.write(this.#unsent)
    this.#unsent = ''
  }

  #start(): ChildProcessWithoutNullStreams {
    const child = this.#git.start(['cat-file', '--batch'])
    child.stdout.on('data', (chunk: Buffer) => this.#receive(chunk))
    child.stderr.resume()
    child.on('error', () => {})
    child.on('close', () => this.#recover())
    return child
  }

  #receive(chunk: Buffer): void {
    let offset = 0
    while (offset < chunk.length) {
      const arriving = this.#arriving
      if (arriving) {
        const copied = chunk.copy(arriving.buffer, arriving.filled, offset)
        arriving.filled += copied
        offset += copied
        if (arriving.filled === arriving.buffer.length) this.#answer(arriving.object)
        continue
      }
      const end = chunk.indexOf(NEWLINE, offset)
      this.#header += chunk.toString('latin1', offset, end === -1 ? chunk.length : end)
      if (end === -1) return
      offset = end + 1
      const [, id, type, size] = /^([0-9a-f]+) (\w+) (\d+)$/.exec(this.#header) ?? []
      this.#header = ''
      if (id && type && size) {
        // A line end follows each object.
        const buffer = Buffer.allocUnsafeSlow(Number(size) + 1)
        this.#arriving = { object: { id, type, data: buffer.subarray(0, -1) }, buffer, filled: 0 }
      } else {
        this.#answer(undefined)
      }
    }
  }

  #answer(object: GitObject | undefined): void {
    this.#arriving = undefined
    this.#requests[this.#answered++]?.answer(object)
    if (this.#answered === this.#requests.length) [this.#requests, this.#answered] = [[], 0]
  }

  /** Git died on the oldest open request: that object is missing, and the others are asked for again. */
  #recover(): void {
    const [fatal, ...others] = this.#requests.slice(this.#answered)
    this.#child = this.#arriving = undefined
    this.#header = this.#unsent = ''
    this.#requests = []
    this.#answered = 0
    if (!fatal || this.#closed) return
    this.#present ??= this.#listPresent()
    fatal.answer(undefined)
    for (const { name, answer } of others) this.find(name).then(answer, () => answer(undefined))
  }

  async #listPresent(): Promise<ReadonlySet<string>> {
    const args = ['cat-file', '--batch-all-objects', '--unordered', '--buffer', '--batch-check=%(objectname)']
    return new Set((await this.#git.run(args)).stdout.toString('latin1').split('\n'))
  }
}
