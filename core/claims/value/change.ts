// Whether the place that gives a name its value today once gave it the one that a document states.
import type { DocumentView } from '../../documents/store.js'
import { folded } from '../../languages/spelling.js'
import type { Commit } from '../../repo/commit.js'
import { nameOf } from '../../repo/paths.js'
import type { ValueClaim } from './extract/index.js'
import { isTelling } from './extract/names.js'
import { isBoolean, isSame } from './literals.js'
import { bindingsOf, holdsSettings, placeOf, type Binding } from './lookup.js'

export interface Change {
  readonly name: string
  readonly was: Binding
  readonly is: Binding
}

/** An old commit is not searched. Only the files that have the name today are read, where they lay then. */
export async function bindingsNear(
  view: DocumentView,
  { sense }: ValueClaim,
  name: string,
  known: readonly Binding[],
): Promise<Binding[]> {
  const formerly = async (paths: readonly (string | undefined)[]): Promise<string[]> => {
    const found = [...new Set(paths)].map(async (path) => {
      if (path === undefined) return []
      return (await view.entry(path)) ? path : (await view.named(nameOf(path))).filter(holdsSettings).slice(0, 5)
    })
    return [...new Set((await Promise.all(found)).flat())]
  }
  const constants = await formerly(known.map(({ constantIn }) => constantIn))
  return bindingsOf(
    view,
    name,
    sense,
    [...new Set([...(await formerly(known.map(({ path }) => path))), ...constants])],
    constants,
  )
}

/** The one place that had the stated value in an old commit, and has another today. */
export async function changeSince(
  old: DocumentView,
  claim: ValueClaim,
  name: string,
  today: readonly Binding[],
): Promise<Change | undefined> {
  const earlier = await bindingsNear(old, claim, name, today)
  const agreeing = earlier.filter(({ readings }) => isSame(readings, claim.readings))
  // A value that was there already, beside the stated one, is another setting's or one case's.
  const isNew = (is: Binding): boolean =>
    !earlier.some((one) => isSamePlace(one, is) && isSame(one.readings, is.readings))
  for (const was of agreeing) {
    const is = today.find((one) => isSamePlace(was, one) && isNew(one))
    if (is && isConvincing(claim, name, was, earlier)) return { name, was, is }
  }
  return undefined
}

export function isSamePlace(first: Binding, second: Binding): boolean {
  const signOf = ({ path, name, scope, form }: Binding): string => `${nameOf(path)} ${folded(name)} ${form} ${scope[0]}`
  return signOf(first) === signOf(second)
}

/** Code sets a switch both ways, so only its declared default, or its one value, tells what the document meant. */
function isConvincing({ readings }: ValueClaim, name: string, was: Binding, earlier: readonly Binding[]): boolean {
  const isOnlyValue = earlier.every((one) => isSame(one.readings, readings))
  if (!isBoolean(readings)) return was.form !== 'field' || isOnlyValue
  return isTelling(name) ? was.form === 'default' || isOnlyValue : was.form === 'default' && isOnlyValue
}

/**
 * A line that was moved to another document, or copied from an old one, is younger than the change. Where the code has
 * just one value for the name, some versions of its file are tried instead: the latest, and ever fewer of the older.
 */
export async function changeBefore(
  view: DocumentView,
  claim: ValueClaim,
  today: readonly Binding[],
): Promise<{ change: Change; commit: Commit } | undefined> {
  const [[is], [name = '']] = [today, claim.names]
  const isOnly = is && is.form !== 'field' && today.every(({ readings }) => isSame(readings, is.readings))
  if (!isOnly || !(isTelling(name) || name.includes('.'))) return undefined
  const edits = await view.history.mainLineOf(placeOf(is).path)
  for (let age = 1; age < 2 * edits.length; age *= 2) {
    const commit = edits[Math.min(age, edits.length) - 1] as Commit
    const change = await changeSince(view.at(commit.id), claim, name, today)
    if (change) return { change, commit }
  }
  return undefined
}
