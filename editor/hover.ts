// What a check or claim found when it was written, what it finds now, and the commits.
import { MarkupKind, type Hover, type Position } from 'vscode-languageserver/node'
import { accountOf, backingIn, type Backing } from '../core/claims/account.js'
import type { Evaluated } from '../core/claims/command/evaluation.js'
import { commandKind } from '../core/claims/command/kind.js'
import type { CheckVerdict } from '../core/claims/command/verdict.js'
import { judgedClaims } from '../core/claims/judge.js'
import { storyOf } from '../core/claims/story.js'
import type { Place } from '../core/claims/kind.js'
import { unlessUnreadable } from '../core/errors.js'
import type { CommitSummary } from '../core/repo/history.js'
import { commitText, counted, culpritText, excerpt } from '../core/wording.js'
import type { Project } from '../core/workspace/project.js'
import { rangeOf, touches } from './places.js'
import type { OpenFile } from './session.js'
import { isCheck, statementsIn, type Statement } from './statements.js'

const SHOWN_LINES = 6

export async function statementsAt({ project, path }: OpenFile, position: Position): Promise<Statement[]> {
  const cursor = { start: position, end: position }
  return (await statementsIn(project, path)).filter(({ at, end }) => touches(rangeOf(at, end), cursor))
}

export async function hoverAt(file: OpenFile, position: Position): Promise<Hover | undefined> {
  for (const statement of await statementsAt(file, position)) {
    const value = await hoverText(file, statement)
    if (value) return { contents: { kind: MarkupKind.Markdown, value }, range: rangeOf(statement.at, statement.end) }
  }
  return undefined
}

async function hoverText({ project, path }: OpenFile, statement: Statement): Promise<string | undefined> {
  const { kind, index } = statement
  const [judged] = await judgedClaims(project, kind, path, [index])
  if (!judged) return undefined
  const heading = `**stilltrue**: this ${isCheck(kind) ? 'check' : kind.id} ${judged.status === 'holds' ? 'holds' : `${judged.status === 'changed' ? 'has' : 'is'} ${judged.status}`}.`
  if (judged.status === 'unchecked')
    return isCheck(kind) ? `${heading} ${plain((judged.description as CheckVerdict).reason ?? '')}` : undefined

  const { origin, then, now } = isCheck(kind)
    ? await outputsOf(project, path, statement)
    : await backingsOf(project, path, statement, judged.failure?.cause)
  const turn = judged.failure?.turn
  return [
    heading,
    ...(origin ? [`**Then**, at ${plain(commitText(origin))}`, ...(then ? [fenced(then)] : [])] : []),
    '**Now**',
    fenced(now),
    ...(turn ? [plain(culpritText(judged.status === 'broken' ? 'Broken' : 'Changed', turn))] : []),
  ].join('\n\n')
}

interface Sides {
  readonly origin?: CommitSummary
  /** Undefined if the clone cannot tell. */
  readonly then?: readonly string[]
  readonly now: readonly string[]
}

async function outputsOf(project: Project, path: string, { index }: Statement): Promise<Sides> {
  const { now, verdict } = await storyOf(project, commandKind, path, index)
  const origin = verdict.since ?? (await verdict.origins.origin())
  const then = await origin?.seen().catch(unlessUnreadable(undefined))
  return { origin: origin?.commit, then: (then as Evaluated | undefined)?.printed, now: now.printed ?? [] }
}

/** @param cause shown for a claim that nothing backs any more */
async function backingsOf(project: Project, path: string, { kind, index }: Statement, cause?: Place): Promise<Sides> {
  const { origin, backedAtOrigin, backedNow } = await accountOf(project, kind, path, index)
  const now = backedNow ?? (await backingIn(project, cause))
  const lineOf = ({ path, line, text = '' }: Backing): string => (line ? `${path}:${line}: ${text}` : path || '.')
  return { origin, then: backedAtOrigin && [lineOf(backedAtOrigin)], now: now ? [lineOf(now)] : [] }
}

/** Text from the repository must not become a link or an image. */
function plain(text: string): string {
  return text.replace(/[\\`*_[\]<>&~|$]|:(?=\/\/)/g, '\\$&')
}

function fenced(lines: readonly string[]): string {
  const more = lines.length > SHOWN_LINES + 1 ? [`… ${counted(lines.length - SHOWN_LINES, 'more line')}`] : []
  const shown = (more.length > 0 ? lines.slice(0, SHOWN_LINES) : lines).map((line) => excerpt(line, 160))
  const text = lines.length > 0 ? [...shown, ...more].join('\n') : '(nothing)'
  const fence = '`'.repeat(Math.max(2, ...Array.from(text.matchAll(/`+/g), ([run]) => run.length)) + 1)
  return `${fence}text\n${text}\n${fence}`
}
