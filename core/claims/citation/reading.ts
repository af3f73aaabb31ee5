// What the kinds of citation take from a document. The reader is loaded only when one has to be read.
import type { Citation } from '../../documents/citations/citation.js'
import type { DocumentFile } from '../../documents/file.js'
import type { MarkdownDocument } from '../../markdown/document.js'

/** A document with none of these cites nothing. */
export const CITATION_KEYWORDS = ['`', '/', '](', ']:', 'href=', 'src=', '~~~', '.md', '@']

export async function citedIn<Kind extends Citation['kind']>(
  kind: Kind,
  document: MarkdownDocument,
  file: DocumentFile,
): Promise<Extract<Citation, { kind: Kind }>[]> {
  return (await import('../../documents/citations/extract.js')).citationsOf(kind, document, file)
}
