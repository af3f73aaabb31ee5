// A fence that was a copy of part of a file when it was written, and has lines that the file no longer has.
import { blankComments } from '../../languages/comments.js'
import { languageOf } from '../../languages/table.js'
import { nameOf } from '../../repo/paths.js'
import type { ClaimKind, Verdict } from '../kind.js'
import { snippetsIn, type SnippetClaim } from './extract.js'
import {
  firstLineOf,
  formerLikeness,
  haveMoved,
  isCopy,
  isExcerpt,
  likestFile,
  longestLost,
  lostLines,
  shareOf,
  wordsLost,
  type Likeness,
} from './likeness.js'

export const snippetKind: ClaimKind<SnippetClaim, Likeness | undefined, Verdict & { was?: Likeness }> = {
  id: 'snippet',
  keywords: ['```', '~~~'],
  extract: snippetsIn,
  // The fence is as old as the line that went out of date.
  identity: ({ code }, now) => (code.split('\n')[longestLost(code, now)] ?? '').trim(),
  identityAt: ({ at, code }, now) => ({ line: at.line + longestLost(code, now), column: 1 }),

  observe: likestFile,

  async compare(claim, now, past) {
    if (!now) return { status: 'unchecked' }
    if (shareOf(now) === 1) return { status: 'holds', backedBy: { path: now.path, line: firstLineOf(now) } }
    let was: Likeness | undefined
    const since = await past.lastTrue(async ({ view }) => {
      was = await formerLikeness(view, now.path, claim)
      return was !== undefined && isCopy(was, claim) && lostLines(was, now).length > 0
    })
    return since ? { status: 'changed', since, was } : { status: 'unchecked' }
  },

  async statusIn(view, { claim, now, verdict: { was } }) {
    const seen = now && (await formerLikeness(view, now.path, claim))
    return was && seen && lostLines(was, seen).length > 0 ? 'changed' : 'holds'
  },

  async explain({ claim, now, view, verdict: { was, since } }) {
    if (!now || !was || !since) return undefined
    const lost = lostLines(was, now)
    if (await haveMoved(view, claim, lost)) return undefined
    const codeIn = (text: string): string => blankComments(languageOf(now.path), text)
    const newer = codeIn((await view.read(now.path)).text())
    const distance = isExcerpt(claim, now.path) ? wordsLost(codeIn(claim.code), lost, newer) : 0
    return {
      rule: 'claim-snippet',
      subject: `snippet ${nameOf(now.path)} ${codeIn(claim.code).trim().split('\n')[0]?.trim()}`,
      message: `This example was copied from ${now.path}, which no longer has ${lost.length === 1 ? 'one' : lost.length} of its lines. Copy it again.`,
      distance,
      isSlight: distance === 0,
      async evidence() {
        const { differenceOf } = await import('./difference.js')
        const older = codeIn((await since.view.read(was.path)).text())
        const { details, line } = differenceOf(
          older,
          newer,
          lost.map((index) => was.lines[index] ?? 0),
        )
        return { details, cause: { path: now.path, line } }
      },
    }
  },
}
