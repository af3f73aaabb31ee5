// A revert, or a merge of a stale branch, can bring back numbers that were written for an older version of the code.
import { unlessUnreadable } from '../../errors.js'
import { hasWord } from '../../languages/words.js'
import type { Claim, Then } from '../kind.js'
import { presentVersionOf, type Version } from '../trail.js'

/** How many earlier versions of the document are searched. What is undone is mostly undone soon. */
const VERSIONS_SEARCHED = 10

/** Whether the document had this citation once before the commit that wrote it. */
export async function isRestored({ view, document }: Then<Claim, unknown>, citation: string): Promise<boolean> {
  let version: Version | undefined = await presentVersionOf(view, document)
  let wasAbsent = false
  for (let count = 0; version && count <= VERSIONS_SEARCHED; count++) {
    const content = await view.revision.load(version.path, version.contentId).catch(unlessUnreadable(undefined))
    const isThere = content && hasWord(content.text(), citation)
    if (isThere && wasAbsent) return true
    wasAbsent ||= isThere === false
    version = (await version.previous())[0]
  }
  return false
}
