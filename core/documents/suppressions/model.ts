import type { Point } from '../../markdown/tree.js'

/** One comment that turns rules off, or on again. */
export interface Suppression {
  readonly action: 'disable' | 'enable' | 'ignore'
  /** Rule ids as written. None means every rule. */
  readonly rules: readonly string[]
  readonly at: Point
  /** What an `ignore` covers. */
  readonly firstLine: number
  readonly lastLine: number
  /** Its opening words, if they are only nearly right, as in `stilltrue-disable`. It then does nothing. */
  readonly misspelt?: string
}

/** The words that open a suppression, or that were meant to. */
export const OPENING = /stilltrue[ \t:-]{1,20}(disable|enable|ignore)(?:-next-line|-line|-file)?(?![a-z\d_]|-[a-z])/

const WHOLE_OPENING = new RegExp(`^${OPENING.source}`)

/** @param text a comment without its delimiters, which starts with `OPENING` */
export function suppressionOf(text: string, at: Point, firstLine: number, lastLine: number): Suppression {
  const [opening = '', action] = WHOLE_OPENING.exec(text) ?? []
  const [names = ''] = text.slice(opening.length).split(/--|[—–#:(]|\s-\s/, 1)
  return {
    action: action as Suppression['action'],
    rules: [...new Set(names.split(/[\s,]+/).filter(Boolean))],
    at,
    firstLine,
    lastLine,
    ...(/^stilltrue\s+[a-z]+$/.test(opening) ? {} : { misspelt: opening }),
  }
}
