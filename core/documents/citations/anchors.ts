// What a link can point at in a document.

/** Plain data. */
export interface Anchors {
  /** In the document's order: headings as GitHub names them, and ids given by hand. */
  readonly exact: readonly (readonly [id: string, line: number])[]
  /** The letters and digits of whatever else a site generator may make an anchor of. */
  readonly loose: readonly string[]
  /** `includes` if a generator pulls in other text, `components` if it runs code that may write headings. */
  readonly openTo?: 'includes' | 'components'
}

/** Generators differ in what they make of spaces, punctuation and accents, and agree on the rest. */
export function lettersOf(anchor: string): string {
  return anchor
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '')
}

/** The line of an anchor as GitHub finds it: in any case, with or without its own prefix. */
export function lineOfAnchor({ exact }: Anchors, anchor: string): number | undefined {
  const plain = (id: string): string => id.toLowerCase().replace(/^user-content-|\ufe0f/g, '')
  const wanted = plain(anchor)
  return exact.find(([id]) => plain(id) === wanted)?.[1]
}
