import { excerpt } from '../../wording.js'
import { enforce } from '../limits.js'
import { refuse } from '../refusal.js'
import { isPosixClass } from './classes.js'
import type { Branch, CharacterSet, NamedClass, Node } from './tree.js'

/** A place in a pattern, and the pieces of syntax that the dialects share. */
export class PatternReader {
  at = 0
  depth = 0

  constructor(readonly source: string) {
    enforce('patternLength', source.length)
  }

  get isDone(): boolean {
    return this.at >= this.source.length
  }

  sees(text: string): boolean {
    return this.source.startsWith(text, this.at)
  }

  take(text: string): boolean {
    if (!this.sees(text)) return false
    this.at += text.length
    return true
  }

  /** @param syntax a sticky expression */
  takeMatch(syntax: RegExp): RegExpExecArray | undefined {
    syntax.lastIndex = this.at
    const match = syntax.exec(this.source) ?? undefined
    this.at += match?.[0].length ?? 0
    return match
  }

  next(): string {
    const character = String.fromCodePoint(this.source.codePointAt(this.at) ?? this.reject('ends too early'))
    this.at += character.length
    return character
  }

  reject(fault: string): never {
    refuse(`the pattern ${excerpt(this.source, 60)} ${fault}`)
  }

  /** Branches up to the end of the pattern, or of the group that was just opened. */
  branches(or: string, close: string, readNode: (nodes: Node[]) => void): Branch[] {
    const branches: Branch[] = []
    do {
      const start = this.at
      const nodes: Node[] = []
      while (!this.isDone && !this.sees(or) && !(this.depth > 0 && this.sees(close))) readNode(nodes)
      branches.push({ source: this.source.slice(start, this.at), nodes })
    } while (this.take(or))
    return branches
  }

  group(close: string, captures: boolean, readBranches: () => Branch[]): Node {
    enforce('nesting', ++this.depth)
    const branches = readBranches()
    if (!this.take(close)) this.reject('has a group that is not closed')
    this.depth--
    return { type: 'group', branches, captures }
  }

  /** Repeats the last node. `bounds` is `*`, `+`, `?` or the inside of braces. */
  repeat(nodes: Node[], bounds: string, isLazy = false): void {
    const node = nodes.pop()
    if (!node || node.type === 'anchor') this.reject('repeats nothing')
    const [low = '', high = low] = ({ '*': ',', '+': '1,', '?': ',1' }[bounds] ?? bounds).split(',')
    const [min, max] = [Number(low), high === '' ? Infinity : Number(high)]
    if (min > max) this.reject('has a repeat that runs backwards')
    enforce('repeats', max === Infinity ? min : max)
    let depth = this.depth
    for (let inner: Node = node; inner.type === 'repeat'; inner = inner.node) enforce('nesting', ++depth)
    nodes.push({ type: 'repeat', node, min, max, isLazy })
  }

  /** The rest of a bracket expression. `readMember` gives the next character, or a set to add. */
  bracket(isNegated: boolean, readMember: () => string | CharacterSet): CharacterSet {
    const ranges: (readonly [number, number])[] = []
    const classes: NamedClass[] = []
    do {
      if (this.isDone) this.reject('has a [ that is not closed')
      const name = this.takeMatch(/\[:([a-z]*):\]/y)?.[1]
      if (name !== undefined) {
        classes.push(isPosixClass(name) ? name : this.reject(`names the unknown class ${name}`))
        continue
      }
      if (this.takeMatch(/\[[.=:]/y)) this.reject('has a collating element, which is not supported')
      const first = readMember()
      if (typeof first !== 'string') {
        if (first.isNegated) this.reject('has a negated class inside brackets, which is not supported')
        classes.push(...first.classes)
        continue
      }
      const last = !this.sees('-]') && this.take('-') ? readMember() : first
      const range = [first.codePointAt(0) ?? 0, typeof last === 'string' ? (last.codePointAt(0) ?? 0) : -1] as const
      if (range[0] > range[1]) this.reject('has a range that runs backwards')
      ranges.push(range)
    } while (!this.take(']'))
    return { type: 'set', isNegated, ranges, classes }
  }
}
