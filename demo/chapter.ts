/** One commit of the demo. In any text, `@DAY(n)` is the date n days ago and `@PREVIOUS` the commit before. */
export interface Chapter {
  readonly daysAgo: number
  readonly subject: string
  /** Files to copy from `demo/files`. */
  readonly add?: readonly string[]
  /** Per file, texts and what replaces each. An empty text stands for the end of the file. */
  readonly edit?: Readonly<Record<string, readonly (readonly [before: string, after: string])[]>>
  readonly move?: Readonly<Record<string, string>>
  readonly remove?: readonly string[]
}
