// A result that is kept takes no key: a query goes by what it read, and a derivation by content ids.
import { UnreadableError } from '../errors.js'
import { Recorder, type Call } from './recorder.js'
import { keyOf, reusable, reused, savedQueries } from './reuse.js'
import type { Answer } from './revision.js'
import type { View } from './view.js'

export interface Query<Reader extends View, Args extends unknown[], Value> {
  (view: Reader, ...args: Args): Promise<Value>
  withReads(view: Reader, ...args: Args): Promise<Answer<Value>>
}

export interface QueryOptions {
  /** False for a value that is no plain data, or is large and quick to compute. It is then kept in memory only. */
  readonly isSaved?: boolean
  /** True for one that is dear, and mostly reads through other queries. It then outlasts edits that change none of their answers. */
  readonly isReused?: boolean
}

/**
 * A function that runs again only when something that it read through its view has changed.
 * @param name unique among queries. Those that are always asked together share a file, by starting with the same `WORD:`.
 * @param compute takes plain data besides the view, and reads nothing but through that
 */
export function query<Reader extends View, Args extends unknown[], Value>(
  name: string,
  compute: (view: Reader, ...args: Args) => Promise<Value>,
  { isSaved = true, isReused = false }: QueryOptions = {},
): Query<Reader, Args, Value> {
  const withReads = async (view: Reader, ...args: Args): Promise<Answer<Value>> => {
    const { revision } = view
    const answer = await revision.answer<Value | Unreadable>(keyOf(name, args), isSaved, async (outdated) => {
      const same = isReused && outdated && (await reused(view, outdated))
      if (same) return same
      const recorder = new Recorder()
      const value = await compute(view.over(revision, recorder), ...args).catch(asValue)
      for (const [question, answer] of recorder.facts)
        recorder.facts.set(question, answer || (await revision.fact(question)))
      return isReused ? reusable(value, recorder) : { value, reads: recorder.reads() }
    })
    view.recorder.called({ name, ask: withReads as Call['ask'], args, answer })
    if (isUnreadable(answer.value)) throw new UnreadableError(...answer.value.unreadableError)
    return answer as Answer<Value>
  }
  if (isSaved) savedQueries.set(name, withReads as Call['ask'])
  return Object.assign(async (view: Reader, ...args: Args) => (await withReads(view, ...args)).value, { withReads })
}

/** Callers catch this error and go on, so they too depend on what was read before it. */
interface Unreadable {
  readonly unreadableError: [path: string, reason: string]
}

function asValue(error: unknown): Unreadable {
  if (error instanceof UnreadableError) return { unreadableError: [error.path, error.reason] }
  throw error
}

function isUnreadable(value: unknown): value is Unreadable {
  return typeof value === 'object' && value !== null && 'unreadableError' in value
}
