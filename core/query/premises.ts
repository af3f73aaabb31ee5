// A search is asked again when a file gains what it looks for. A file that loses it is noticed only if it was read, so
// whoever counts the files that were found, or passes some over, names here those that the count rests on.
import { unlessUnreadable } from '../errors.js'
import { oncePer } from '../memo.js'
import type { Content } from '../repo/content.js'
import { knownAspect } from './aspects.js'
import { filterOf, mayHold, probeOf } from './text-filter.js'
import type { View } from './view.js'
import { isWanted, keysOf, wantedFor } from './word-keys.js'

type Premise = (view: View, paths: readonly string[], sought: readonly string[]) => Promise<void>

const [filterFor, keysFor] = [oncePer(filterOf), oncePer(keysOf)]

/** For files from `filesThatMayHold`. */
export const relyOnTexts = premise('may hold', (content, texts) =>
  texts.some((text) => mayHold(filterFor(content), probeOf(text))),
)

/** For files from `filesWithWords`. */
export const relyOnWords = premise('has words', (content, phrases) =>
  isWanted(keysFor(content), phrases.flatMap(wantedFor)),
)

/** @param isFound the test that the search makes. It is put to a file only after an edit. */
function premise(name: string, isFound: (content: Content, sought: readonly string[]) => boolean): Premise {
  const note = knownAspect(name, (content, _, question) => isFound(content, JSON.parse(question) as string[]))
  return async (view, paths, sought) => {
    const question = JSON.stringify(sought)
    for (const path of new Set(paths)) {
      note(view, path, question, true)
      // A search also finds what it cannot read, and that may become readable without an edit.
      await view.revision.snapshot
        .read(path)
        .catch((error: unknown) => view.rethrow(path, error))
        .catch(unlessUnreadable(undefined))
    }
  }
}
