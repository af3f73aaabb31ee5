import { createHash } from 'node:crypto'
import { cleanText, decode, detectEncoding, isUtf16, looksBinary, type Encoding } from './encoding.js'

/** The largest file that is read at all. */
export const MAX_FILE_BYTES = 64 * 2 ** 20

/** Many claims about one file are judged in a row. Keeping every text would double the memory. */
const recent: { text?: string }[] = []
const TEXTS_KEPT = 8

/** What a file holds. Snapshots share one instance per id while it is in use, so it can key a `WeakMap`. */
export class Content {
  #encoding: Encoding | undefined
  #isBinary: boolean | undefined
  #kept: { text?: string } | undefined

  /** @param id the git blob id: equal ids mean equal content, in any snapshot */
  constructor(
    readonly id: string,
    readonly bytes: Buffer,
  ) {}

  static of(bytes: Buffer): Content {
    return new Content(createHash('sha1').update(`blob ${bytes.length}\0`).update(bytes).digest('hex'), bytes)
  }

  get encoding(): Encoding {
    return (this.#encoding ??= detectEncoding(this.bytes))
  }

  get isBinary(): boolean {
    return (this.#isBinary ??= looksBinary(this.bytes))
  }

  /** The text, however it was saved: no byte order mark, and `\n` for `\r\n`. */
  text(): string {
    if (this.#kept?.text !== undefined) return this.#kept.text
    const text = cleanText(decode(this.bytes, this.encoding))
    if (recent.push((this.#kept = { text })) > TEXTS_KEPT) delete recent.shift()?.text
    return text
  }

  /** Bytes in which each ASCII character is its own byte, whatever the encoding. Lines may end in `\r\n`. */
  get roughBytes(): Buffer {
    return isUtf16(this.bytes) ? Buffer.from(this.text()) : this.bytes
  }

  /** Whether the text has this piece of one line. UTF-8 is searched without being decoded. */
  includes(literal: string): boolean {
    return this.encoding === 'utf-8' ? this.bytes.includes(literal) : this.text().includes(literal)
  }
}

/** The lines of a text, without their line ends. A final line end starts no further line. */
export function linesOf(text: string): string[] {
  const lines = text.split('\n')
  if (lines.at(-1) === '') lines.pop()
  return lines
}
