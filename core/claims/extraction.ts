// Where the claims of a kind come from.
import { isRecord, mayBeLiving } from '../documents/living.js'
import type { Reader } from '../documents/reader.js'
import type { SharingReader } from '../documents/shared-models.js'
import type { DocumentView } from '../documents/store.js'
import type { Point } from '../markdown/tree.js'
import { oncePer } from '../memo.js'
import type { Claim, ClaimKind } from './kind.js'

export const readerOf = oncePer((kind: ClaimKind): Reader<unknown> => {
  if ('reader' in kind) return kind.reader
  const escaped = kind.keywords?.map((word) => word.replace(/[^\w ]/g, '\\$&'))
  const keywords = escaped && new RegExp(escaped.join('|'), 'i')
  const isAscii = kind.keywords?.every((word) => /^[ -~]*$/.test(word))
  const reader: SharingReader<readonly Claim[]> = {
    id: `${kind.id} claims`,
    wants: (file) => mayBeLiving(file) && (keywords?.test(isAscii ? file.roughText() : file.text()) ?? true),
    takesFromPath: ({ stem }) => stem,
    async read(document, file) {
      const claims = await kind.extract(document, file)
      return claims.length > 0 ? claims : undefined
    },
  }
  return reader
})

export function claimsInModel<Own extends Claim>(kind: ClaimKind<Own>, model: unknown): readonly Own[] {
  return model === undefined ? [] : 'reader' in kind ? kind.claimsIn(model) : (model as readonly Own[])
}

/** In the document's order. A record of its day makes none. */
export async function claimsOf<Own extends Claim>(
  { documents }: DocumentView,
  kind: ClaimKind<Own>,
  path: string,
): Promise<readonly Own[]> {
  const claims = claimsInModel(kind, await documents.model(readerOf(kind), path))
  const countsAnywhere = 'reader' in kind && kind.countsInRecords
  return claims.length > 0 && !countsAnywhere && (await isRecord(documents, path)) ? [] : claims
}

export function endOfClaim(kind: ClaimKind, claim: Claim): Point {
  return claim.end ?? { line: claim.at.line, column: claim.at.column + kind.identity(claim).length }
}

export function isBuiltIn({ settings }: DocumentView, kind: ClaimKind): boolean {
  return settings.readers.includes(readerOf(kind))
}
