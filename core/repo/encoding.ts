import { isUtf8 } from 'node:buffer'
import { once } from '../memo.js'

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252'

/** How far git itself looks for a NUL before it calls a file text. */
const BINARY_PROBE_BYTES = 8000

export function isUtf16(bytes: Buffer): boolean {
  return (bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff)
}

export function detectEncoding(bytes: Buffer): Encoding {
  if (isUtf16(bytes)) return bytes[0] === 0xff ? 'utf-16le' : 'utf-16be'
  return isUtf8(bytes) ? 'utf-8' : 'windows-1252'
}

export function looksBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, BINARY_PROBE_BYTES).includes(0) && !isUtf16(bytes)
}

/** Every character of the file, its byte order mark and carriage returns included. */
export function decode(bytes: Buffer, encoding: Encoding): string {
  if (encoding === 'utf-8') return bytes.toString('utf8')
  // Without `stream`, some Node versions decode Windows-1252 as Latin-1.
  return new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes, { stream: true })
}

const windows1252Characters = once(() =>
  decode(Buffer.from(Array.from({ length: 256 }, (_, byte) => byte)), 'windows-1252'),
)

/** The inverse of `decode`, or undefined if the encoding lacks one of the characters. */
export function encode(text: string, encoding: Encoding): Buffer | undefined {
  if (encoding === 'utf-8') return Buffer.from(text, 'utf8')
  if (encoding === 'utf-16le') return Buffer.from(text, 'utf16le')
  if (encoding === 'utf-16be') return Buffer.from(text, 'utf16le').swap16()
  const bytes = Array.from(text, (character) => windows1252Characters().indexOf(character))
  return bytes.includes(-1) ? undefined : Buffer.from(bytes)
}

/** The text as a clean file would hold it: no byte order mark, and `\n` for `\r\n`, or for `\r` where that ends every line. */
export function cleanText(text: string): string {
  const bare = text.startsWith('\uFEFF') ? text.slice(1) : text
  return bare.includes('\r') ? bare.replaceAll(bare.includes('\n') ? '\r\n' : '\r', '\n') : bare
}
