import { edited } from '../output.js'
import { refuse } from '../refusal.js'
import { Options } from './options.js'
import { reading, type Program } from './program.js'

const LONG = { 'bytes=': 'b', 'characters=': 'c', 'delimiter=': 'd', 'fields=': 'f', 'only-delimited': 's' }

export const cut: Program = {
  name: 'cut',
  prepare(args) {
    const options = new Options('cut', args, { flags: 's', valued: 'bcdf', long: LONG })
    const unit = options.last('b', 'c', 'f')
    if (!unit) return { lacks: 'argument', run: () => refuse('cut is given no list') }
    const isChosen = listOf(options.value(unit)?.text ?? '', options)
    const delimiter = options.value('d')?.text ?? '\t'
    if (Buffer.byteLength(delimiter) !== 1) options.reject(`-d ${delimiter}`)
    const cutLine = (text: string): string | undefined => {
      // GNU cut counts bytes under -c too.
      if (unit !== 'f') return Buffer.from(Buffer.from(text).filter(isChosen)).toString()
      if (!text.includes(delimiter)) return options.has('s') ? undefined : text
      return text.split(delimiter).filter(isChosen).join(delimiter)
    }
    return {
      ...reading(options.operands),
      async run(stage) {
        const lines = (await stage.inputs(options.operands)).flatMap((input) => input.lines)
        return {
          lines: lines.flatMap((line) => {
            const text = cutLine(line.text)
            return text === undefined ? [] : edited(line, text)
          }),
        }
      },
    }
  },
}

/** A filter for a list such as `1,3-5,7-`. */
function listOf(list: string, options: Options): (item: unknown, index: number) => boolean {
  const ranges = list.split(',').map((range) => {
    if (!/^(?:[1-9]\d*(?:-\d*)?|-[1-9]\d*)$/.test(range)) options.reject(list)
    const [from = '', to = from] = range.split('-')
    const [first, last] = [Number(from), to === '' ? Infinity : Number(to)]
    return first > last ? options.reject(list) : { first, last }
  })
  return (_, index) => ranges.some(({ first, last }) => first <= index + 1 && index + 1 <= last)
}
