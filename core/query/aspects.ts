// A word such as `theme` stands in many files and is defined in few. What asks each of them one question should not run
// again whenever one is edited, so it depends on the answer and not on the file.
import { digestOf } from '../digest.js'
import { unlessUnreadable } from '../errors.js'
import type { Content } from '../repo/content.js'
import { derivation } from './derivation.js'
import type { View } from './view.js'

type Answer<Value> = (content: Content, path: string, question: string) => Value

const MARK_LENGTH = 16

const answerers = new Map<string, Answer<unknown>>()

/**
 * Something about one file. An edit to the file counts as a change only if the answer changes.
 * @param name of its file in the cache
 * @param answer gives plain data
 */
export function aspect<Value>(
  name: string,
  answer: Answer<Value>,
): (view: View, path: string, question: string) => Promise<Value | undefined> {
  const note = knownAspect(name, answer)
  const kept = derivation(name, ([content], _, path: string, question: string) => answer(content, path, question))
  return async (view, path, question) => {
    const contentId = await view.revision.snapshot.contentId(path)
    const value = await kept(view, [contentId ? { path, contentId } : path], path, question).catch(
      unlessUnreadable(undefined),
    )
    if (value === undefined) await view.read(path).catch(unlessUnreadable(undefined))
    else note(view, path, question, value)
    return value
  }
}

/** The same for an answer that the caller has already, so that the file need not be asked. */
export function knownAspect<Value>(
  name: string,
  answer: Answer<Value>,
): (view: View, path: string, question: string, value: Value) => void {
  answerers.set(name, answer)
  return (view, path, question, value) =>
    view.recorder.of('aspects').add([path, name, question, markOf(value)].join('\0'))
}

/** Whether a content gives the answer that was read. False too where the code that answers has not been loaded. */
export function isAspectSame(read: string, content: Content): boolean {
  const [path = '', name = '', question = '', mark] = read.split('\0')
  const answer = answerers.get(name)
  return answer !== undefined && markOf(answer(content, path, question)) === mark
}

function markOf(value: unknown): string {
  const json = JSON.stringify(value)
  return json.length <= MARK_LENGTH ? json : digestOf(json).slice(0, MARK_LENGTH)
}
