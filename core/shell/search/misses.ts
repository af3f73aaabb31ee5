import { memo } from '../../memo.js'

/** Past this many, everything is forgotten: it is only a saving. */
const MOST_REMEMBERED = 1_000_000

const missesByPattern = new Map<string, Set<string>>()
let remembered = 0

/** The ids of content in which a pattern found nothing. A check is evaluated at several commits, which share most files. */
export function missesOf(patternKey: string): ReadonlySet<string> | undefined {
  return missesByPattern.get(patternKey)
}

export function rememberMiss(patternKey: string, contentId: string): void {
  if (++remembered > MOST_REMEMBERED) {
    missesByPattern.clear()
    remembered = 0
  }
  memo(missesByPattern, patternKey, () => new Set<string>()).add(contentId)
}
