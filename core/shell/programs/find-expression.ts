import type { Entry } from '../../repo/snapshot.js'
import { excerpt } from '../../wording.js'
import { enforce } from '../limits.js'
import { wildcard } from '../patterns/wildcard.js'
import { refuse, unsupported } from '../refusal.js'
import { countOf } from './options.js'

/** One path that find looks at, and what the expression decides about it. */
export interface Visit {
  readonly entry: Entry
  /** As it would be printed. */
  readonly path: string
  readonly name: string
  prints: number
  isPruned: boolean
}

type Test = (visit: Visit) => boolean

const TYPES: Readonly<Record<Entry['type'], string>> = { file: 'f', folder: 'd', submodule: 'd', link: 'l' }

const ACTIONS = /^-(?:delete|exec|execdir|ok|okdir|fprint|fprint0|fprintf|fls)$/

export class FindExpression {
  minDepth = 0
  maxDepth = Infinity
  /** The globs of its `-name` and `-iname` tests. */
  readonly names: string[] = []
  prunes = false
  #hasPrint = false
  #depth = 0
  readonly #words: string[]
  readonly #test: Test

  constructor(words: readonly string[]) {
    this.#words = words.toReversed()
    this.#test = words.length > 0 ? this.#readOr() : () => true
    if (this.#words.length > 0) refuse('find has a ) without its (')
  }

  apply(visit: Visit): void {
    if (this.#test(visit) && !this.#hasPrint) visit.prints++
  }

  #take(...spellings: string[]): boolean {
    return spellings.includes(this.#words.at(-1) ?? '') && this.#words.pop() !== undefined
  }

  #next(): string {
    return this.#words.pop() ?? refuse('the expression of find ends too early')
  }

  #readOr(): Test {
    const tests = [this.#readAnd()]
    while (this.#take('-o', '-or')) tests.push(this.#readAnd())
    return (visit) => tests.some((test) => test(visit))
  }

  #readAnd(): Test {
    const tests = [this.#readTerm()]
    while (this.#take('-a', '-and') || !['-o', '-or', ')'].includes(this.#words.at(-1) ?? ')'))
      tests.push(this.#readTerm())
    return (visit) => tests.every((test) => test(visit))
  }

  #readTerm(): Test {
    let isNegated = false
    while (this.#take('!', '-not')) isNegated = !isNegated
    const test = this.#take('(') ? this.#readGroup() : this.#readPrimary(this.#next())
    return isNegated ? (visit) => !test(visit) : test
  }

  #readGroup(): Test {
    enforce('nesting', ++this.#depth)
    const test = this.#readOr()
    this.#depth--
    return this.#take(')') ? test : refuse('find has a ( without its )')
  }

  #readPrimary(word: string): Test {
    switch (word) {
      case '-name':
      case '-iname': {
        const glob = this.#next()
        const matches = wildcard(glob, word === '-iname')
        this.names.push(glob)
        return ({ name }) => matches(name)
      }
      case '-path':
      case '-ipath':
      case '-wholename': {
        const matches = wildcard(this.#next(), word === '-ipath')
        return ({ path }) => matches(path)
      }
      case '-type': {
        const types = this.#next()
        if (!/^[fdl](?:,[fdl])*$/.test(types)) unsupported(`find -type ${excerpt(types, 20)}`)
        return ({ entry }) => types.includes(TYPES[entry.type])
      }
      case '-maxdepth':
      case '-mindepth':
        this[word === '-maxdepth' ? 'maxDepth' : 'minDepth'] = countOf({ text: this.#next() }) ?? 0
        return () => true
      case '-prune':
        this.prunes = true
        return (visit) => (visit.isPruned = true)
      case '-print':
        this.#hasPrint = true
        return (visit) => ++visit.prints > 0
      default:
        return ACTIONS.test(word)
          ? refuse(`find ${word} writes or runs something`)
          : unsupported(`find ${excerpt(word, 40)}`)
    }
  }
}
