// Reads the figures of a prediction and a result, only as far as that is certain.

type Comparator = '=' | '<' | '<=' | '>' | '>='

interface Figure {
  readonly value: number
  readonly comparator: Comparator
  /** What it counts or measures, as a stem such as "pass" or "ms", or else the word before it. Empty if it stands alone. */
  readonly unit: string
  /** False for an estimate, a change, a range or a share. */
  readonly isPlain: boolean
}

const NUMBER = /(?<![\p{L}\p{N}#_]|\p{L}-|\d[.,])\d{1,15}(,\d{3}){0,4}(\.\d{1,9})?(?!\d|[.,]\d)/gu
const NUMBER_WORD =
  /\b(zero|none|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w{3,5}teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|half|halves|twice|doubles?)\b/i
const COMPARATORS: readonly (readonly [Comparator, RegExp])[] = [
  ['<=', /(≤|<=|\b(at most|no more than|up to|within)) ?$/],
  ['>=', /(≥|>=|\b(at least|no (less|fewer) than)) ?$/],
  ['<', /(<|\b(under|below|(less|fewer) than)) ?$/],
  ['>', /((?<![-=])>|\b(over|above|more than)) ?$/],
]
const LOOSE_BEFORE =
  /([~≈±+−–/-]|\b(about|around|roughly|approx\w*\.?|nearly|almost|by|of|between|or|and|from|near|max|min)) ?$/
const LOOSE_AFTER =
  /^(\+| ?[–/-] ?\d|( ?[%\p{L}]+)? (more|fewer|less|new|extra|faster|slower|of|or|to|out|at|higher|lower)\b)/u
const FILLER = /^(tests?|cases?|specs?|will|should|still|now|are|were|is|turn|turned|go|went)$/
const MEASURE = /^(%|[nµum]?s|sec|second|min|minute|h|hour|[kmg]i?b|rps|qps|fps|x|×)$/
const CHANGE = /\b(flip|turn|fix|add|gain|los[et])/
const HEDGE = /\b(not|never|cannot|unless|if|but|except|maybe|might|instead|expected|predicted|was)\b|n['’]t|~~/

/** Whether a text has a figure that a result could contradict. The digits of `p99` or `#12` are none. */
export function hasFigure(text: string): boolean {
  return text.search(NUMBER) !== -1 || NUMBER_WORD.test(text)
}

/** Whether a result bears a prediction out. Undefined unless their figures settle it. */
export function isMet(prediction: string, result: string): boolean | undefined {
  const [expected, got] = [latestOf(prediction), latestOf(result)]
  if (HEDGE.test(expected) || HEDGE.test(got) || percentilesIn(expected) !== percentilesIn(got)) return undefined
  const [wanted, found] = [figuresIn(expected), figuresIn(got)]
  const verdicts = wanted.map((figure) => {
    // A bare result may be the total, where a prediction of tests that flip counts the change.
    const isSole =
      wanted.length === 1 && found.length === 1 && (!CHANGE.test(expected) || figure.value === found[0]?.value)
    const rivals = found.filter(({ unit }) => (unit === '' || figure.unit === '' ? isSole : unit === figure.unit))
    const isAmbiguous = rivals.length !== 1 || wanted.filter(({ unit }) => unit === figure.unit).length > 1
    return isAmbiguous || !rivals[0] ? undefined : compare(figure, rivals[0])
  })
  if (verdicts.includes(false)) return false
  return verdicts.length > 0 && verdicts.every(Boolean) ? true : undefined
}

function compare(wanted: Figure, found: Figure): boolean | undefined {
  if (!wanted.isPlain || !found.isPlain || found.comparator !== '=') return undefined
  const apart = found.value - wanted.value
  // Nobody expects a measurement to the last digit.
  const isMeasured = MEASURE.test(wanted.unit || found.unit) || !Number.isInteger(wanted.value)
  if (wanted.comparator === '=') return apart === 0 || (isMeasured ? undefined : false)
  return { '<': apart < 0, '<=': apart <= 0, '>': apart > 0, '>=': apart >= 0 }[wanted.comparator]
}

/** Without asides, and without the figures that others moved from. */
function latestOf(text: string): string {
  return text
    .slice(0, 1000)
    .toLowerCase()
    .replace(/\([^()]*\)|`/g, '')
    .replace(/\d[\d,.]{0,20} ?[%\p{L}]{0,12} ?(→|->|=>)|\bfrom \d[\d,.]{0,20} ?[%\p{L}]{0,12} to\b/gu, '')
}

function percentilesIn(text: string): string {
  return (text.match(/\b(p\d{2,3}|median|mean)\b/g) ?? []).join()
}

function figuresIn(text: string): Figure[] {
  return Array.from(text.matchAll(NUMBER), ({ 0: written, index }) => {
    const before = text.slice(Math.max(0, index - 20), index)
    const after = text.slice(index + written.length, index + written.length + 60)
    const words = /^ ?([%×]|\p{L}+( \p{L}+){0,3})/u.exec(after)?.[1]?.split(' ') ?? []
    const word = words.find((one) => !FILLER.test(one)) ?? words[0] ?? /(\p{L}+):? $/u.exec(before)?.[1] ?? ''
    return {
      value: Number(written.replaceAll(',', '')),
      comparator: COMPARATORS.find(([, pattern]) => pattern.test(before))?.[0] ?? '=',
      unit: word.length > 3 ? word.replace(/(ing|ed|ures?|es|e|(?<!s)s)$/, '').replace(/(.)\1$/, '$1') : word,
      isPlain: !LOOSE_BEFORE.test(before) && !LOOSE_AFTER.test(after),
    }
  })
}
