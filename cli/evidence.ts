// How the commands that speak of checks name a status and a commit.
import type { Status } from '../core/evidence/status.js'
import type { CommitSummary } from '../core/repo/history.js'
import { excerpt } from '../core/wording.js'
import { colorsFor } from './terminal.js'

export function paintStatus(status: Status, text: string = status): string {
  const { green, yellow, red, dim } = colorsFor()
  return { holds: green, changed: yellow, broken: red, unchecked: dim }[status](text)
}

export function commitText({ id, subject, date }: CommitSummary): string {
  return `${id.slice(0, 7)} "${excerpt(subject, 100)}" (${date})`
}
