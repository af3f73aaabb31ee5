import { WRITE_UP_FOLDER, rootCauseReader } from '../../core/documents/root-cause/reader.js'
import { nameOf } from '../../core/repo/paths.js'
import { PLAIN_NAMING } from './naming.js'
import { placeOf } from './place.js'
import { declared } from './recognition.js'
import type { Addition, Request } from './request.js'

const BODY = `
## What was observed

- TODO: each fact, with its figures and without an explanation

## Root cause

TODO: the one mechanism that accounts for every observation

## Ruled out

- TODO: what did not fail, and why the mechanism spares it

## Refutation

- **Refuter:** TODO: who tried to break the claim, or "none yet, so this is provisional"
- **Outcome:** TODO: what they tried, and what came of it

## Fix

TODO: what was changed, and what keeps this kind of fault from coming back`

export async function newPostmortem(request: Request): Promise<Addition> {
  const writeUps = [...(await request.project.documents.models(rootCauseReader))].filter(([, { why }]) => why)
  const isHome = (folder: string): boolean => WRITE_UP_FOLDER.test(nameOf(folder).toLowerCase())
  const { path } = await placeOf(request, {
    kind: 'root-cause',
    // One DIAGNOSIS.md at the root is no habit.
    existing: writeUps.map(([one]) => one).filter((one) => one.includes('/')),
    isHome,
    folder: 'docs/postmortems',
    naming: { ...PLAIN_NAMING, counter: 'YYYY-MM-DD' },
  })
  // Without its type, a draft whose root cause is a placeholder would be no write-up, and would pass unseen.
  const lines = [`# ${request.title.markdown}`, '', `**Date:** ${request.today}`, ...BODY.split('\n')]
  return { path, lines: declared('root-cause', lines) }
}
