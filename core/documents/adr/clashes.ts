import { memo, oncePer } from '../../memo.js'
import { nameOf } from '../../repo/paths.js'
import type { Catalogue, Entry } from './catalogue.js'

/** A translation, or a paper that goes with the decision of its number. */
const COMPANION =
  /([-_](amendment|addendum|appendix|annex|supplement|notes)([-_]?\d+|-[a-z])?|\.[a-z]{2}([-_][a-z]{2,4})?|[-_](en|fr|de|es|pt|ja|ko|ru|zh)(-[a-z]{2,4})?)\.\w+$|\d[-_](amendment|addendum|appendix|annex)[-_]/i

/** The decisions that share a number in one folder or file, under the last of them. */
export const clashesOf = oncePer((catalogue: Catalogue): ReadonlyMap<Entry, readonly Entry[]> => {
  const groups = new Map<string, Entry[]>()
  for (const entry of catalogue.entries) {
    const { home, path, decision } = entry
    const isCompanion =
      home === path ? /^\W*(amend|addend|revis|update)/i.test(decision.title) : COMPANION.test(nameOf(path))
    if (decision.serial !== undefined && !isCompanion) memo(groups, `${home}\0${decision.serial}`, () => []).push(entry)
  }
  const clashes = new Map<Entry, Entry[]>()
  for (const group of groups.values()) {
    const last = group.at(-1)
    if (last && group.length > 1) clashes.set(last, group)
  }
  return clashes
})
