// What the text of a citation refers to.
import { nameOf } from '../../repo/paths.js'

export type CitationKind = 'path' | 'link' | 'script' | 'target' | 'identifier'

/** A place in a file. */
export interface Part {
  readonly kind: 'heading' | 'symbol' | 'line'
  /** An anchor, a name, or the line on which the last range starts. */
  readonly name: string
}

export interface FileReference {
  readonly kind: 'path' | 'link'
  /** The start of the citation's text, which names the file. Empty for a link within a document. */
  readonly written: string
  /** The same, decoded. */
  readonly path: string
  /** The last name in the path. */
  readonly name: string
  readonly part: Part | undefined
}

export interface NameReference {
  readonly kind: 'script' | 'target' | 'identifier'
  readonly name: string
}

export type Reference = FileReference | NameReference

const LINES = /^(?::|#L|:L)(\d{1,7}(?:[-–,:]L?\d{1,7}){0,20})\+?$/
const SYMBOL = /^(?:::?|#)([A-Za-z_$][\w$.:-]*)(?:\(\))?$/
const PATH = /^[\p{L}\p{N}_.@[(][\p{L}\p{M}\p{N}_.@+$[\]()/ -]*$/u
const FILE_NAME = /\.[A-Za-z][\w-]{0,11}$|^[A-Z][a-z]+file$/
const CALL = /^(?:[\w$]+\.){0,3}([A-Za-z_$][\w$]{2,})\(\)$/
/** Written as no word of prose is: with an underscore or a second hump. */
const CODE_NAME = /^(?=.*(?:[A-Za-z\d]_[A-Za-z\d]|[a-z][A-Z]))[A-Za-z_$][\w$]{4,}$/
const LONGEST_CITATION = 300

export function referenceOf({ kind, text }: { readonly kind: CitationKind; readonly text: string }): Reference {
  if (kind === 'identifier') return { kind, name: CALL.exec(text)?.[1] ?? text }
  if (kind === 'script' || kind === 'target') return { kind, name: text.slice(text.lastIndexOf(' ') + 1) }
  const end = text.search(kind === 'link' ? /[?#]/ : /[:#]/)
  const written = end === -1 ? text : text.slice(0, end)
  const path = kind === 'link' ? decoded(written) : written
  const rest = text.slice(written.length)
  const part = rest === '' ? undefined : partOf(kind, path, rest)
  return { kind, written, path, name: nameOf(path.endsWith('/') ? path.slice(0, -1) : path), part }
}

export function isFileReference(reference: Reference): reference is FileReference {
  return reference.kind === 'path' || reference.kind === 'link'
}

function partOf(kind: FileReference['kind'], path: string, rest: string): Part | undefined {
  const suffix = rest.replace(/^\?[^#]*/, '')
  const lines = LINES.exec(suffix)?.[1]
  // A number after a second colon is a column.
  if (lines)
    return {
      kind: 'line',
      name: String(
        Math.max(
          ...lines
            .replace(/:.*|[-–]L?\d+/g, '')
            .split(/\D+/)
            .map(Number),
        ),
      ),
    }
  if (/^#./.test(suffix) && /^$|\.(md|mdx|markdown)$/i.test(path))
    return { kind: 'heading', name: decoded(suffix.slice(1)) }
  const symbol = kind === 'path' ? SYMBOL.exec(suffix)?.[1] : undefined
  return symbol === undefined ? undefined : { kind: 'symbol', name: symbol }
}

function decoded(url: string): string {
  const unescaped = url.replace(/\\(?=[^\w\s])/g, '')
  try {
    return decodeURIComponent(unescaped)
  } catch {
    return unescaped
  }
}

/** Whether a piece of code has the shape of a path, with or without a place in the file. */
export function looksLikePath(text: string): boolean {
  if (text.length > LONGEST_CITATION || !/[./]|file/.test(text)) return false
  const end = text.search(/[:#]/)
  const [path, rest] = end === -1 ? [text, ''] : [text.slice(0, end), text.slice(end)]
  if (!PATH.test(path) || !/\p{L}/u.test(path) || path.includes('...')) return false
  if (rest !== '' && !LINES.test(rest) && !SYMBOL.test(rest) && !/^#[\p{L}\p{N}_-]+$/u.test(rest)) return false
  if (path.includes(' ')) return /^[^ ]+\//.test(path) && !/\.\w+ | [-.]/.test(path) && FILE_NAME.test(path)
  return path.includes('/') || FILE_NAME.test(path)
}

export function looksLikeIdentifier(text: string): boolean {
  return text.length <= LONGEST_CITATION && (CALL.test(text) || CODE_NAME.test(text))
}

/** Whether a link's destination may lie in the repository. */
export function isLocalUrl(url: string): boolean {
  return url.length <= LONGEST_CITATION && !/^([a-z][a-z\d+.-]*:|\/\/|#?$)|[{}<>$*]/i.test(url)
}
