// Follows an agent's turn in one repository. It goes by the working tree, since an edit made by a shell names no file.
import { digestOf } from '../../core/digest.js'
import { hasOnlyCommittedSince, touchedFiles } from '../../core/repo/activity.js'
import type { Git } from '../../core/repo/git.js'
import type { Finding } from '../../core/workspace/finding.js'
import type { Session, Turn } from './session.js'

/** The turn as it stands now. The repository is judged only if something has been written since the last look. */
export async function currentTurn(git: Git, session: Session, isStart: boolean): Promise<Turn> {
  const { head } = git
  // Most calls follow an edit, so the code that judges it is loaded while git answers.
  const [touched, { introducedIn }] = await Promise.all([touchedFiles(git), loadedLook()])
  const mark = digestOf(JSON.stringify([head, touched]))
  const last = session.turn()
  if (last?.mark === mark && !isStart) return last

  const fresh: Turn = { base: head, head, touchedBefore: touched, touched, findings: [] }
  // With no start to go by, all that is not committed counts as the agent's.
  const running = isStart ? undefined : (last ?? { ...fresh, touchedBefore: {}, earlier: [] })
  // What a pull or a switch of branch brings is not the agent's doing, so its work is then held against the new HEAD.
  const turn = running && (running.head === head || (await hasOnlyCommittedSince(git, running.head))) ? running : fresh
  // If the look fails, the next one still knows where the turn began.
  if (turn !== last) session.keep(turn)

  // A session's first call judges even a clean tree. That fills the cache and the bytecode before any edit waits for them.
  const isClean = last && turn.base === head && Object.keys(touched).length === 0
  const known = isClean ? [] : last?.mark === mark && last.base === turn.base ? last.findings : undefined
  const findings = known ?? (await introducedIn(git, turn.base))
  const owned = new Set(running && fingerprintsOf(ownFindings(running)))
  const earlier = turn.earlier ?? fingerprintsOf(findings).filter((fingerprint) => !owned.has(fingerprint))
  const current = { ...turn, earlier, head, touched, mark, findings }
  session.keep(current)
  return current
}

async function loadedLook(): Promise<typeof import('./look.js')> {
  await Promise.all([import('../../rules/presets/all.js'), import('../../core/workspace/readers.js')])
  return import('./look.js')
}

/** What the agent's edits have introduced. */
export function ownFindings({ findings, earlier }: Turn): Finding[] {
  const ignored = new Set(earlier)
  return earlier ? findings.filter(({ fingerprint }) => !ignored.has(fingerprint)) : []
}

/** Of a file that differs from the turn's base, whether the agent has written it. */
export function isOwnChange({ touchedBefore, touched }: Turn, path: string): boolean {
  return !Object.hasOwn(touchedBefore, path) || touchedBefore[path] !== touched[path]
}

export function hasOwnChanges(turn: Turn): boolean {
  return turn.head !== turn.base || Object.keys(turn.touched).some((path) => isOwnChange(turn, path))
}

export function fingerprintsOf(findings: readonly Finding[]): string[] {
  return findings.map(({ fingerprint }) => fingerprint)
}
