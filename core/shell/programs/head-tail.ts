import { concatenate, lineOf, streamOf, textOf, type Stream } from '../output.js'
import { refuse } from '../refusal.js'
import { Options, countOf, type Syntax } from './options.js'
import { reading, type Program } from './program.js'

/** The start and end of what is kept of `length` lines or bytes, given the sign and number of the count. */
type Cut = (length: number, sign: string, count: number) => [number, number]

const SYNTAX: Syntax = {
  flags: 'qv',
  valued: 'cn',
  number: 'n',
  long: { 'bytes=': 'c', 'lines=': 'n', quiet: 'q', silent: 'q', verbose: 'v' },
}

export const head = windowProgram('head', (length, sign, count) => [0, sign === '-' ? length - count : count])

export const tail = windowProgram('tail', (length, sign, count) => [sign === '+' ? count - 1 : length - count, length])

function windowProgram(name: string, cut: Cut): Program {
  return {
    name,
    prepare(args) {
      const options = new Options(name, args, SYNTAX)
      const { operands } = options
      if (operands[0]?.text.startsWith('+')) options.reject(operands[0].text)
      const unit = options.last('c', 'n') ?? 'n'
      const amount = options.value(unit)
      const sign = /^[+-]/.exec(amount?.text ?? '')?.[0] ?? ''
      const count = countOf(amount && { text: amount.text.slice(sign.length) }) ?? 10
      const bounds = (length: number): number[] => cut(length, sign, count).map((end) => Math.max(0, end))
      const isIdle = name === 'tail' && count === 0 && sign !== '+'
      const hasHeaders = !isIdle && (options.last('q', 'v') ?? (operands.length > 1 ? 'v' : 'q')) === 'v'
      return {
        ...reading(operands),
        ranges: amount && unit === 'n' ? [amount] : [],
        view: 'window',
        ignoresText: unit === 'n',
        async run(stage) {
          const streams = (await stage.inputs(operands)).flatMap((input, index) => {
            const window = unit === 'n' ? linesWithin(input, bounds) : bytesWithin(input, bounds)
            const header = [...(index > 0 ? [''] : []), `==> ${input.name ?? 'standard input'} <==`]
            return hasHeaders ? [{ lines: header.map((text) => lineOf(text, 'decoration')) }, window] : window
          })
          // GNU tail then opens nothing, and succeeds.
          if (isIdle && stage.complaints.length > 0) options.reject('of no lines from a file that is not there')
          return concatenate(streams)
        },
      }
    },
  }
}

function linesWithin({ lines, isUnterminated }: Stream, bounds: (length: number) => number[]): Stream {
  const [start, end = 0] = bounds(lines.length)
  return { lines: lines.slice(start, end), isUnterminated: isUnterminated && end >= lines.length }
}

function bytesWithin(input: Stream, bounds: (length: number) => number[]): Stream {
  const bytes = Buffer.from(textOf(input))
  const text = bytes.subarray(...bounds(bytes.length)).toString()
  return text.includes('\ufffd') ? refuse('a count of bytes cuts a character in two') : streamOf(text)
}
