import type * as Yaml from 'yaml'
import { messageOf } from '../../errors.js'
import type { Point } from '../../markdown/tree.js'
import { megabytes } from '../../wording.js'

/** Keys and list indexes, from the top of a document down to one value. */
export type KeyPath = readonly (string | number)[]

export interface YamlProblem {
  readonly at: Point
  /** Whole sentences. */
  readonly message: string
  /** What it is about, in words that stay the same when lines move. */
  readonly subject: string
}

export interface YamlData {
  /** Plain JSON data. Null if the text is empty, and undefined if there is a problem. */
  readonly value: unknown
  /** Why the text could not be read. */
  readonly problem?: YamlProblem
  /** Where a key or list item stands, or else the nearest one above it. */
  readonly pointOf: (path: KeyPath) => Point
}

const YAML_LIMITS = { characters: 2 ** 20, depth: 64, aliases: 100 } as const

/** Reads YAML or JSON. `firstLine` is the line of its file on which the text starts: 2 for front matter. */
export async function parseYaml(text: string, firstLine = 1): Promise<YamlData> {
  const yaml = await import('yaml')
  const lineCounter = new yaml.LineCounter()
  const pointAt = (offset: number): Point => {
    const { line, col } = lineCounter.linePos(offset)
    return line === 0 ? { line: firstLine, column: 1 } : { line: line + firstLine - 1, column: col }
  }
  const refused = ({ offset, message }: Fault): YamlData => ({
    value: undefined,
    problem: { at: pointAt(offset), message, subject: 'syntax' },
    pointOf: () => pointAt(0),
  })
  if (text.length > YAML_LIMITS.characters) {
    return refused({ offset: 0, message: `This YAML is over the limit of ${megabytes(YAML_LIMITS.characters)}.` })
  }
  try {
    // The library takes a lone carriage return for text, so a comment would swallow all that follows it.
    const document = yaml.parseDocument(text.replace(/\r(?!\n)/g, '\n'), {
      lineCounter,
      merge: true,
      logLevel: 'error',
      prettyErrors: false,
      resolveKnownTags: false,
      // The library compares every pair of keys, which is quadratic.
      uniqueKeys: false,
    })
    const fault = syntaxFault(document.errors[0], text) ?? structureFault(yaml, document)
    if (fault) return refused(fault)
    const value: unknown = document.toJS({ maxAliasCount: YAML_LIMITS.aliases })
    return { value, pointOf: (path) => pointAt(offsetOf(yaml, document, path)) }
  } catch (error) {
    if (error instanceof RangeError) return refused({ offset: 0, message: TOO_DEEP })
    const isBomb = messageOf(error).startsWith('Excessive alias count')
    return refused({ offset: 0, message: isBomb ? TOO_MANY_ALIASES : `This is not valid YAML: ${messageOf(error)}.` })
  }
}

interface Fault {
  readonly offset: number
  readonly message: string
}

const TOO_DEEP = `This YAML nests deeper than the limit of ${YAML_LIMITS.depth} levels.`
const TOO_MANY_ALIASES = `The aliases in this YAML expand past the limit of ${YAML_LIMITS.aliases}. Write the values out.`

function syntaxFault(error: Yaml.YAMLError | undefined, text: string): Fault | undefined {
  if (!error) return undefined
  const offset = text.search(/(?:^|[:-]) {0,80}\u00a0/m)
  if (offset !== -1) return { offset, message: 'This is not valid YAML: it has a no-break space. Type a plain one.' }
  const advice: Partial<Record<Yaml.ErrorCode, string>> = {
    RESOURCE_EXHAUSTION: TOO_DEEP,
    MULTIPLE_DOCS: 'A second YAML document starts here, and only one is wanted. Remove the "---".',
    TAB_AS_INDENT: 'This is not valid YAML: it is indented with a tab. Use spaces.',
    BLOCK_AS_IMPLICIT_KEY: 'This is not valid YAML: a value holds ": ". Put it in quotes, or mend the indentation.',
  }
  const message = advice[error.code] ?? `This is not valid YAML: ${error.message.replace(/\.$/, '')}.`
  return { offset: error.pos[0], message }
}

function structureFault(yaml: typeof Yaml, document: Yaml.Document): Fault | undefined {
  const anchors = new Map<string, Yaml.Node>()
  let aliases = 0
  const faultIn = (node: Yaml.Node, above: readonly unknown[]): Fault | undefined => {
    const offset = node.range?.[0] ?? 0
    if (above.filter(yaml.isCollection).length > YAML_LIMITS.depth) return { offset, message: TOO_DEEP }
    if (!yaml.isAlias(node)) {
      if (node.anchor) anchors.set(node.anchor, node)
      return yaml.isMap(node) ? repeatedKey(yaml, node) : undefined
    }
    const target = anchors.get(node.source)
    if (!target) return { offset, message: `YAML reads *${node.source} as an alias. Put it in quotes if it is text.` }
    if (above.includes(target)) return { offset, message: `The alias *${node.source} stands inside its own anchor.` }
    return ++aliases > YAML_LIMITS.aliases ? { offset, message: TOO_MANY_ALIASES } : undefined
  }
  let fault: Fault | undefined
  yaml.visit(document, {
    Node(_key, node, above) {
      fault = faultIn(node, above)
      return fault && yaml.visit.BREAK
    },
  })
  return fault
}

function repeatedKey(yaml: typeof Yaml, map: Yaml.YAMLMap): Fault | undefined {
  const seen = new Set<string>()
  for (const { key } of map.items) {
    if (!yaml.isScalar(key) || typeof key.value === 'symbol') continue
    const name = String(key.value)
    if (seen.has(name)) return { offset: key.range?.[0] ?? 0, message: `The key "${name}" is given twice. Keep one.` }
    seen.add(name)
  }
  return undefined
}

function offsetOf(yaml: typeof Yaml, document: Yaml.Document, path: KeyPath): number {
  let node: unknown = document.contents
  let offset = document.contents?.range?.[0] ?? 0
  for (const step of path) {
    const isWanted = ({ key }: Yaml.Pair): boolean => yaml.isScalar(key) && String(key.value) === String(step)
    const pair = yaml.isMap(node) ? node.items.find(isWanted) : undefined
    const marker = yaml.isSeq(node) ? node.items[Number(step)] : pair?.key
    if (!yaml.isNode(marker)) break
    offset = marker.range?.[0] ?? offset
    node = pair ? pair.value : marker
  }
  return offset
}
