import { memo } from '../memo.js'
import { wantedFor } from './word-keys.js'

/** Looking for this many keys in every file costs about as much as hashing them all. */
const MOST_SCANS = 4
/** An editor repeats most searches with each keystroke, and adds a few. */
const MOST_KEPT = 20_000

/** Which of many files have a key. A run after an edit asks for a few, and a first run for thousands. */
export class WordTable {
  #scans = 0
  readonly #found = new Map<string, readonly number[]>()
  #hashed: HashedKeys | undefined

  /** @param files the keys of each */
  constructor(private readonly files: readonly Int32Array[]) {}

  /** The places of the files that have one of the phrases, in order. */
  filesWith(phrases: readonly string[]): readonly number[] {
    if (this.#found.size >= MOST_KEPT) this.#found.clear()
    return memo<string, readonly number[]>(this.#found, phrases.join('\0'), () => this.#search(phrases))
  }

  #search(phrases: readonly string[]): number[] {
    const found = phrases.flatMap(wantedFor).map((wanted) => {
      const [first = [...this.files.keys()], ...others] = wanted.map((key) => this.#filesWith(key))
      return others.reduce(shared, first)
    })
    const lists = found.filter((files) => files.length > 0)
    return lists.length > 1 ? [...new Set(lists.flat())].sort((a, b) => a - b) : (lists[0] ?? [])
  }

  #filesWith(key: number): number[] {
    if (this.#scans++ >= MOST_SCANS) return (this.#hashed ??= new HashedKeys(this.files)).filesWith(key)
    return [...this.files.keys()].filter((file) => this.files[file]?.includes(key))
  }
}

/** Both lists are in order. */
function shared(a: readonly number[], b: readonly number[]): number[] {
  let place = 0
  return a.filter((file) => {
    while ((b[place] ?? Infinity) < file) place++
    return b[place] === file
  })
}

/** A hash table in flat arrays, since it may hold millions. */
class HashedKeys {
  readonly #firsts: Int32Array
  readonly #nexts: Int32Array
  readonly #keys: Int32Array
  readonly #files: Int32Array

  constructor(files: readonly Int32Array[]) {
    const size = files.reduce((sum, keys) => sum + keys.length, 1)
    const firsts = (this.#firsts = new Int32Array(2 ** Math.max(4, 30 - Math.clz32(size))))
    const [nexts, keys, owners] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)]
    // Place 0 stands for the end of a chain.
    for (let file = 0, place = 1; file < files.length; file++) {
      const own = files[file] as Int32Array
      keys.set(own, place)
      owners.fill(file, place, place + own.length)
      for (const end = place + own.length; place < end; place++) {
        const chain = (keys[place] as number) & (firsts.length - 1)
        nexts[place] = firsts[chain] as number
        firsts[chain] = place
      }
    }
    ;[this.#nexts, this.#keys, this.#files] = [nexts, keys, owners]
  }

  /** In order. A chain runs from the last file to the first. */
  filesWith(key: number): number[] {
    const found: number[] = []
    for (let place = this.#firsts[key & (this.#firsts.length - 1)]; place; place = this.#nexts[place])
      if (this.#keys[place] === key && found.at(-1) !== this.#files[place]) found.push(this.#files[place] as number)
    return found.reverse()
  }
}
