import { MEGABYTE, enforce } from '../limits.js'
import { streamOf } from '../output.js'
import { refuse, unsupported } from '../refusal.js'
import { withEscapes } from './escapes.js'
import type { Program } from './program.js'

export const printf: Program = {
  name: 'printf',
  prepare(args) {
    const [format, ...values] = args.map(({ text }) => text).slice(args[0]?.text === '--' ? 1 : 0)
    if (format === undefined || format.startsWith('-')) refuse('printf is given no format')
    const template = withEscapes(format, 'printf')
    return { run: () => streamOf(formatted(template, values), 'echo') }
  },
}

/** The format is used again for as long as values are left. */
function formatted(template: string, values: readonly string[]): string {
  let text = ''
  let used = 0
  do {
    text += template.replace(/%(-?)([1-9]\d{0,2})?([^]?)/g, (field, left: string, width = '0', kind: string) => {
      if (field === '%%') return '%'
      const value = values[used++] ?? (kind === 'd' ? '0' : '')
      if (kind !== 's' && !(kind === 'd' && /^(?:0|-?[1-9]\d{0,15})$/.test(value))) unsupported(`printf ${field}`)
      return left ? value.padEnd(Number(width)) : value.padStart(Number(width))
    })
    enforce('outputMegabytes', text.length / MEGABYTE)
  } while (used > 0 && used < values.length)
  return text
}
