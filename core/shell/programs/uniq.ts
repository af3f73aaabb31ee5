import { refuse } from '../refusal.js'
import type { OutputLine } from '../types.js'
import { Options } from './options.js'
import { reading, type Program } from './program.js'

const LONG = { count: 'c', 'ignore-case': 'i', repeated: 'd', unique: 'u' }

export const uniq: Program = {
  name: 'uniq',
  prepare(args) {
    const options = new Options('uniq', args, { flags: 'cdiu', long: LONG })
    const [, output] = options.operands
    if (output) refuse(`it writes to ${output.text}`)
    const keyOf = ({ text }: OutputLine): string =>
      options.has('i') ? text.replace(/[A-Z]+/g, (run) => run.toLowerCase()) : text
    return {
      ...reading(options.operands),
      async run(stage) {
        const runs: { line: OutputLine; count: number }[] = []
        for (const line of (await stage.inputs(options.operands)).flatMap((input) => input.lines)) {
          const last = runs.at(-1)
          if (last && keyOf(last.line) === keyOf(line)) last.count++
          else runs.push({ line, count: 1 })
        }
        const lines = runs
          .filter(({ count }) => !options.has(count > 1 ? 'u' : 'd'))
          .map(({ line, count }) =>
            options.has('c') ? { ...line, text: `${String(count).padStart(7)} ${line.text}` } : line,
          )
        return { lines }
      },
    }
  },
}
