import { parseRawChange, type Change } from './changes.js'

/** Stands before a commit's ids, its date and its subject. */
export const HEADER = '\u0001'

/** One commit of the log. There are thousands and few are looked at closely, so each part is parsed when it is asked for. */
export class Commit {
  readonly id: string
  readonly parents: readonly string[]
  /** What it changed against its first parent. */
  readonly paths: string[] = []
  readonly #records: string[] = []
  readonly #stamp: string
  readonly #subject: string
  #time: number | undefined
  #changes: ReadonlyMap<string, Change> | undefined

  /** @param header as the log has it, with a character for each byte */
  constructor(header: string) {
    const afterIds = header.indexOf(HEADER, 1)
    const afterStamp = header.indexOf(HEADER, afterIds + 1)
    const ids = header.slice(1, afterIds).trim().split(' ')
    this.id = ids[0] ?? ''
    this.parents = ids.slice(1)
    this.#stamp = header.slice(afterIds + 1, afterStamp)
    this.#subject = header.slice(afterStamp + 1)
  }

  /** When it was committed, in milliseconds. */
  get time(): number {
    return (this.#time ??= Date.parse(this.#stamp))
  }

  /** The committer's calendar day, as YYYY-MM-DD. */
  get date(): string {
    return this.#stamp.slice(0, 10)
  }

  get subject(): string {
    return Buffer.from(this.#subject.replaceAll(HEADER, ' '), 'latin1').toString()
  }

  /** By path. */
  get changes(): ReadonlyMap<string, Change> {
    return (this.#changes ??= new Map(this.paths.map((path, index) => [path, this.changeAt(index)])))
  }

  /** @param index in `paths` */
  changeAt(index: number): Change {
    return parseRawChange(this.#records[index] ?? '', this.paths[index] ?? '')
  }

  /** For the log alone, while it reads the commit. */
  add(record: string, path: string): void {
    this.#records.push(record)
    this.paths.push(path)
  }
}
