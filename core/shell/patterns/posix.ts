import { PatternReader } from './reader.js'
import { ANY, namedSet, type Anchor, type Branch, type Node } from './tree.js'

const ANCHORS: Readonly<Record<string, Anchor>> = {
  b: 'boundary',
  B: 'inside',
  '<': 'word-start',
  '>': 'word-end',
  '`': 'start',
  "'": 'end',
}

/** Parses a POSIX basic or extended expression, with the GNU extensions. */
export function parsePosix(source: string, isExtended: boolean): Branch[] {
  const reader = new PatternReader(source)
  const operator = (character: string): string => (isExtended ? character : `\\${character}`)
  const [or, open, close] = [operator('|'), operator('('), operator(')')]

  const readBranches = (): Branch[] =>
    reader.branches(or, close, (nodes) => {
      const bounds = readBounds(nodes)
      if (bounds === undefined) nodes.push(readAtom(nodes.length === 0))
      else reader.repeat(nodes, bounds)
    })

  function readBounds(nodes: readonly Node[]): string | undefined {
    if (isExtended) {
      if (reader.sees('{}')) reader.reject('has an empty repeat')
      if (reader.sees('{') && (nodes.at(-1)?.type ?? 'anchor') === 'anchor') reader.reject('repeats nothing')
      const match = reader.takeMatch(/([*+?])|\{(\d*,\d*|\d+)\}/y)
      return match?.[1] ?? match?.[2]
    }
    // With nothing before it to repeat, the sign stands for itself.
    const [first] = nodes
    const isAtStart = !first || (nodes.length === 1 && first.type === 'anchor' && first.anchor === 'start')
    const match = isAtStart ? undefined : reader.takeMatch(/(\*)|\\([+?])|\\\{(\d*,\d*|\d+)\\\}/y)
    return match?.[1] ?? match?.[2] ?? match?.[3]
  }

  function readAtom(isFirst: boolean): Node {
    if (reader.take(open)) return reader.group(close, true, readBranches)
    const value = reader.next()
    if (value === '.') return ANY
    if (value === '\\') return readEscape()
    if (value === '^' && (isExtended || isFirst)) return { type: 'anchor', anchor: 'start' }
    if (value === '$' && (isExtended || reader.isDone || reader.sees(or) || reader.sees(close))) {
      return { type: 'anchor', anchor: 'end' }
    }
    if (value !== '[') return { type: 'character', value }
    if (reader.takeMatch(/:[a-z]+:\]/y)) reader.reject('has a class outside brackets')
    return reader.bracket(reader.take('^'), () => reader.next())
  }

  function readEscape(): Node {
    const value = reader.next()
    const anchor = ANCHORS[value]
    if (anchor) return { type: 'anchor', anchor }
    if ('wWsS'.includes(value)) return namedSet('wW'.includes(value) ? 'word' : 'space', 'WS'.includes(value))
    if (/[1-9]/.test(value)) reader.reject('has a back-reference, which no linear-time engine can match')
    if (/[a-z\d]/i.test(value)) reader.reject(`has \\${value}, whose meaning differs from system to system`)
    if (!isExtended && '{)'.includes(value)) reader.reject(`has a stray \\${value}`)
    return { type: 'character', value }
  }

  return readBranches()
}
