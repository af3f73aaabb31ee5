import { compareText } from '../../repo/paths.js'
import { Options } from './options.js'
import { reading, type Program } from './program.js'

type Comparison = (a: string, b: string) => number

const LONG = {
  'field-separator=': 't',
  'ignore-case': 'f',
  'key=': 'k',
  'numeric-sort': 'n',
  reverse: 'r',
  stable: 's',
  unique: 'u',
  'version-sort': 'V',
}

/** Sorts as the C locale does, which is the one order that every machine has. */
export const sort: Program = {
  name: 'sort',
  prepare(args) {
    const options = new Options('sort', args, { flags: 'fnrsuV', valued: 'kt', long: LONG })
    const flags = options.flags.map(({ name }) => name).join('')
    const keys = options.values('k').map(({ text }) => keyComparison(text, flags, options))
    const comparisons = keys.length > 0 ? keys : [comparisonFor(flags)]
    const byKeys: Comparison = (a, b) => comparisons.reduce((order, compare) => order || compare(a, b), 0)
    const lastResort = options.last('s', 'u') ? () => 0 : comparisonFor(options.has('r') ? 'r' : '')
    return {
      ...reading(options.operands),
      async run(stage) {
        const lines = (await stage.inputs(options.operands)).flatMap((input) => input.lines)
        lines.sort((a, b) => byKeys(a.text, b.text) || lastResort(a.text, b.text))
        const isRepeat = (text: string, index: number): boolean =>
          index > 0 && byKeys(lines[index - 1]?.text ?? '', text) === 0
        return { lines: options.has('u') ? lines.filter(({ text }, index) => !isRepeat(text, index)) : lines }
      },
    }
  },
}

function keyComparison(key: string, flags: string, options: Options): Comparison {
  const [, first, early = '', last, late = ''] =
    /^([1-9]\d*)([fnrV]*)(?:,([1-9]\d*)([fnrV]*))?$/.exec(key) ?? options.reject(`-k ${key}`)
  const separator = options.value('t')?.text
  if (separator !== undefined && separator.length !== 1) options.reject(`-t ${separator}`)
  // Without a separator, a field begins with the blanks before it.
  const keyOf = (line: string): string =>
    line
      .split(separator ?? /(?<![ \t])(?=[ \t])/)
      .slice(Number(first) - 1, last === undefined ? undefined : Number(last))
      .join(separator ?? '')
  const compare = comparisonFor(early + late || flags)
  return (a, b) => compare(keyOf(a), keyOf(b))
}

function comparisonFor(flags: string): Comparison {
  const direction = flags.includes('r') ? -1 : 1
  if (flags.includes('n')) return (a, b) => direction * Math.sign(numberOf(a) - numberOf(b))
  const compare = flags.includes('V') ? compareVersions : compareText
  const fold = (text: string): string =>
    flags.includes('f') ? text.replace(/[a-z]+/g, (run) => run.toUpperCase()) : text
  return (a, b) => direction * compare(fold(a), fold(b))
}

function numberOf(text: string): number {
  return Number(/^[ \t]*(-?\d*\.?\d*)/.exec(text)?.[1]) || 0
}

/** GNU's order for file names with versions: empty and dot names first, and extensions only to break a tie. */
function compareVersions(a: string, b: string): number {
  const rank = (name: string): number =>
    name === '' ? 0 : name === '.' ? 1 : name === '..' ? 2 : name.startsWith('.') ? 3 : 4
  return rank(a) - rank(b) || compareRuns(withoutExtensions(a), withoutExtensions(b)) || compareRuns(a, b)
}

function withoutExtensions(name: string): string {
  const pieces = name.split('.')
  while (pieces.length > 1 && /^[A-Za-z~][A-Za-z\d~]*$/.test(pieces.at(-1) ?? '')) pieces.pop()
  return pieces.join('.')
}

function compareRuns(a: string, b: string): number {
  const weight = (character = ''): number => {
    if (character === '' || character === '~') return character === '' ? 0 : -1
    return character.charCodeAt(0) + (/[a-z]/i.test(character) ? 0 : 256)
  }
  // Text and digits alternate, starting with text.
  const [left, right] = [a.split(/(\d+)/), b.split(/(\d+)/)]
  for (let run = 0; run < Math.max(left.length, right.length); run++) {
    const [x = '', y = ''] = [left[run], right[run]]
    if (run % 2 === 1 && Number(x) !== Number(y)) return Number(x) - Number(y)
    for (let at = 0; run % 2 === 0 && at < Math.max(x.length, y.length); at++) {
      if (x[at] !== y[at]) return weight(x[at]) - weight(y[at])
    }
  }
  return 0
}
