import { streamOf } from '../output.js'
import { withEscapes } from './escapes.js'
import type { Program } from './program.js'

export const echo: Program = {
  name: 'echo',
  prepare(args) {
    const words = args.map(({ text }) => text)
    let flags = ''
    while (/^-[neE]+$/.test(words[0] ?? '')) flags += words.shift() ?? ''
    const text =
      flags.lastIndexOf('e') > flags.lastIndexOf('E') ? withEscapes(words.join(' '), 'echo') : words.join(' ')
    return { run: () => streamOf(flags.includes('n') ? text : `${text}\n`, 'echo') }
  },
}
