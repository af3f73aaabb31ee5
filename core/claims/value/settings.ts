// The places where a file gives a name a fixed value: constants, fields, fallbacks and the defaults of flags.
import { Source } from '../../languages/source.js'
import { folded } from '../../languages/spelling.js'
import { memo, oncePer } from '../../memo.js'
import { countWhile } from '../../sorted.js'
import { givenOn, type Given } from './forms.js'
import { codeLinesOf, linesThatMayGive } from './giving-lines.js'
import { readingsOfCode, readingsOfText, type Readings } from './literals.js'

export interface Setting {
  /** As `keyOf` gives it. */
  readonly key: string
  readonly name: string
  readonly line: number
  /** The value as it is written. */
  readonly text: string
  /** Undefined where the value is a constant of another file, which `text` names. */
  readonly readings?: Readings
  /** The names of what it lies in, innermost first. */
  readonly scope: readonly string[]
  /** A `default` is there to be overridden. A `constant` is declared by itself, and a `field` is any other. */
  readonly form: 'default' | 'constant' | 'field'
}

/** How far below its name a `default` is looked for, how far above it, and how far up for what a line lies in. */
const REACH = { below: 30, above: 3, scope: 2000 }
const CONSTANT_NAME = /^(?:\w+\.)?(?:[A-Z][A-Z\d]*_[A-Z\d_]+|_?[dD]efault[A-Z]\w+)$/
const MODIFIER =
  /^(export|default|const|let|var|val|pub|crate|public|private|protected|internal|static|final|readonly|async|def|fn|func|fun|function|class|struct|interface|type|impl|self|this|void|return|new)$/

/** Equal for every spelling of a setting, and for the constant that holds its default. */
export function keyOf(name: string): string {
  return folded(name.slice(name.lastIndexOf('.') + 1)).replace(/^default(?=..)|(?<=..)default$/, '')
}

/** All of a short text. */
export function settingsIn(path: string, text: string): Setting[] {
  const source = new Source(path, text)
  return codeLinesOf(source).flatMap((_, index) => settingsOn(source, index))
}

/** Those with one key. Only the lines around the name are read, and none if the file never gives it anything. */
export function settingsNamed(source: Source, key: string, followsConstants = true): Setting[] {
  const named = linesThatMayGive(source, key)
  if (named.length === 0) return []
  const isNear = (index: number): boolean =>
    (named[countWhile(named, (one) => one <= index - REACH.below)] ?? Infinity) <= index + REACH.above
  const indexes = new Set([...named, ...linesWithDefault(source).filter(isNear)])
  const found = [...indexes].sort((a, b) => a - b).flatMap((one) => settingsOn(source, one, key))
  return found.map((setting) => {
    const namesakes = setting.readings || !followsConstants ? [] : settingsNamed(source, keyOf(setting.text), false)
    const constant = namesakes.find(
      ({ name, readings, scope }) => name === setting.text && readings && scope.length < 2,
    )
    return constant ? { ...setting, text: constant.text, readings: constant.readings, line: constant.line } : setting
  })
}

const linesWithDefault = oncePer((source: Source): number[] =>
  Array.from(source.code.matchAll(/efault/g), ({ index }) => source.lines.indexAt(index)),
)
/** A line with a `default` is near many names. */
const givenByLine = oncePer<Source, Map<number, Given[]>>(() => new Map())

function settingsOn(source: Source, index: number, key?: string): Setting[] {
  const lines = codeLinesOf(source)
  const given = memo(givenByLine(source), index, () => givenOn(lines, index))
  return given.flatMap(({ name: own, value: text, assignment, isBare }): Setting[] => {
    if (own !== undefined && key !== undefined && keyOf(own) !== key) return []
    const isText = (isBare ?? source.isIn('yaml', 'ini', 'shell', 'docker')) && /^[\w./:@-]+$/.test(text)
    const readings = readingsOfCode(text) ?? (isText ? readingsOfText(text) : undefined)
    if (!readings && !CONSTANT_NAME.test(text)) return []
    const scope = scopeOf(lines, index, source.language?.form === 'config')
    const name = own ?? scope[0]
    if (!name || (key !== undefined && keyOf(name) !== key)) return []
    const isDefault = !assignment || /default/i.test(`${name} ${scope.join()}`)
    const form = isDefault ? 'default' : formOf(assignment, indentOf(lines[index] ?? ''), scope[0])
    return [{ key: keyOf(name), name, line: index + 1, text, readings, scope, form }]
  })
}

function indentOf(line: string): number {
  return line.search(/\S/)
}

/** Each is worked out when it is first needed. */
const indentsOf = oncePer((lines: readonly string[]) => new Array<number | undefined>(lines.length))

/** By indentation, and in config by the table above. */
function scopeOf(lines: readonly string[], index: number, hasTables: boolean): string[] {
  const scope: string[] = []
  const indents = indentsOf(lines)
  const indentAt = (at: number): number => (indents[at] ??= indentOf(lines[at] ?? ''))
  let indent = indentAt(index)
  for (let above = index - 1; above >= Math.max(0, index - REACH.scope) && (indent > 0 || hasTables); above--) {
    const line = lines[above] ?? ''
    if (hasTables && /^\[[\w.[\]-]+\]$/.test(line)) return [...scope, firstNameIn(line)]
    const own = indentAt(above)
    // A brace on a line of its own, or the end of a wrapped signature, belongs to a line further up.
    if (own === -1 || own >= indent || /^(\)|\{\s*$)/.test(line.slice(own))) continue
    scope.push(firstNameIn(line.slice(own, own + 200)))
    indent = own
  }
  return scope
}

function firstNameIn(line: string): string {
  const words = line.replace(/^func \([^()]*\)/, '').match(/[A-Za-z_][\w-]*/g) ?? []
  const name = words.find((word) => !MODIFIER.test(word)) ?? ''
  return /\bfn default\b|^default\b/.test(line) ? 'default' : name
}

function formOf(
  { before, written }: NonNullable<Given['assignment']>,
  indent: number,
  parent?: string,
): Setting['form'] {
  if (!written.endsWith('=')) return 'field'
  // Go's `const (` has no name.
  if (/\b(const|final|static|readonly)\b[^{(]*$/.test(before) || parent === '') return indent > 4 ? 'field' : 'constant'
  // A parameter, or a field with a type.
  if (/\b(def|function|fun|constructor)\b|\b(const|let) \{/.test(before) || /[:}]/.test(written.slice(0, -2)))
    return 'default'
  return indent === 0 || /^[A-Z][A-Z\d_]+ ?=$/.test(written) ? 'constant' : 'field'
}
