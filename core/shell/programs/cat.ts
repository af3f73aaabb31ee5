import { concatenate } from '../output.js'
import { Options } from './options.js'
import { reading, type Program } from './program.js'

export const cat: Program = {
  name: 'cat',
  prepare(args) {
    const options = new Options('cat', args, { flags: 'n', long: { number: 'n' } })
    return {
      ...reading(options.operands),
      view: 'all',
      ignoresText: true,
      async run(stage) {
        const joined = concatenate(await stage.inputs(options.operands))
        if (!options.has('n')) return joined
        const lines = joined.lines.map((line, index) => ({
          ...line,
          text: `${String(index + 1).padStart(6)}\t${line.text}`,
        }))
        return { ...joined, lines }
      },
    }
  },
}
