// The lines of a file on which a name, in any spelling, is given a value or is about to be.
import { Nesting } from '../../languages/nesting.js'
import type { Source } from '../../languages/source.js'
import { folded } from '../../languages/spelling.js'
import { offsetsByWord } from '../../languages/words.js'
import { once, oncePer } from '../../memo.js'

const OPENS_NAME = /(^|\W)(default)?$/
const GIVES = /^(default)?(["'\])?]{0,3} ?([=:|?,]|or |\.\w+\(|\{ get)| [\w.]+ =|["' /<[]|$)/
/** A private copy of a setting, such as `__max_heat` or `max_heat_`, is not the setting. */
const KEPT_APART = /__|_$/
/** Looking for this many names one by one costs about as much as listing all words. */
const MOST_SEARCHES = 20

export const codeLinesOf = oncePer((source: Source): string[] => source.code.split('\n'))

/** Counted from 0, in order. */
export function linesThatMayGive(source: Source, key: string): number[] {
  const word = key.replace(/[^a-z\d]/g, '')
  const isSpelt = (written: string): boolean => folded(written).includes(word) && !KEPT_APART.test(written)
  const candidates = word ? foldedIn(source).linesGiving(word) : []
  const wordsOn = (index: number): string[] => codeLinesOf(source)[index]?.match(/[\w-]+/g) ?? []
  return candidates.filter((index) => wordsOn(index).some(isSpelt))
}

const foldedIn = oncePer(({ text }: Source) => new FoldedText(folded(text)))

/** All spellings of a name are one word in it, so a plain search finds them. */
class FoldedText {
  #searches = 0
  readonly #lines = once(() => new Nesting(this.text))
  readonly #offsetsByWord = once(() => offsetsByWord(this.text))

  constructor(private readonly text: string) {}

  linesGiving(word: string): number[] {
    const { text } = this
    const isGiven = (at: number): boolean =>
      OPENS_NAME.test(text.slice(Math.max(0, at - 8), at)) &&
      GIVES.test(text.slice(at + word.length, at + word.length + 40))
    const offsets = ++this.#searches > MOST_SEARCHES ? this.#listed(word) : this.#searched(word)
    return offsets.filter(isGiven).map((at) => this.#lines().indexAt(at))
  }

  #searched(word: string): number[] {
    const offsets: number[] = []
    for (let at = this.text.indexOf(word); at !== -1; at = this.text.indexOf(word, at + 1)) offsets.push(at)
    return offsets
  }

  #listed(word: string): number[] {
    const offsetsOf = (whole: string): number[] => this.#offsetsByWord().get(whole) ?? []
    const afterDefault = offsetsOf(`default${word}`).map((at) => at + 'default'.length)
    return [...offsetsOf(word), ...offsetsOf(`${word}default`), ...afterDefault].sort((a, b) => a - b)
  }
}
