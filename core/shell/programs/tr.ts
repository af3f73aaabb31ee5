import { edited, streamOf, textOf } from '../output.js'
import { classSource, isPosixClass } from '../patterns/classes.js'
import { namedSet } from '../patterns/tree.js'
import { refuse, unsupported } from '../refusal.js'
import { withEscapes } from './escapes.js'
import { Options } from './options.js'
import type { Program } from './program.js'

export const tr: Program = {
  name: 'tr',
  prepare(args) {
    const options = new Options('tr', args, { flags: 'ds', long: { delete: 'd', 'squeeze-repeats': 's' } })
    const [from, to, ...extra] = options.operands.map(({ text }) => charactersOf(text))
    const [deletes, squeezes] = [options.has('d'), options.has('s')]
    const isComplete = deletes ? (to !== undefined) === squeezes : to === undefined ? squeezes : to !== ''
    if (from === undefined || extra.length > 0 || !isComplete) {
      return { lacks: 'argument', run: () => refuse('tr is given the wrong number of sets') }
    }
    const table = new Map(
      Array.from(from, (character, index) => [character, deletes ? '' : (to?.[index] ?? to?.at(-1) ?? character)]),
    )
    const squeezed = new Set(squeezes ? (to ?? from) : '')
    return {
      lacks: 'input',
      run(stage) {
        const input = stage.input()
        const characters = Array.from(textOf(input), (character) => table.get(character) ?? character).filter(Boolean)
        const kept = characters.filter(
          (character, index) => character !== characters[index - 1] || !squeezed.has(character),
        )
        const output = streamOf(kept.join(''))
        if (output.lines.length !== input.lines.length) return output
        return { ...output, lines: input.lines.map((line, index) => edited(line, output.lines[index]?.text ?? '')) }
      },
    }
  },
}

/** Spells out ranges and classes. GNU tr works on bytes, so only ASCII means the same everywhere. */
function charactersOf(set: string): string {
  if (/[^\t\n -~]|\[=|\[.\*/.test(set)) unsupported(`the set ${set} in tr`)
  const ascii = String.fromCharCode(...Array(128).keys())
  return withEscapes(set, 'tr').replace(
    /\[:([a-z]+):\]|([^])-([^])/g,
    (whole, name?: string, first = '', last = '') => {
      if (name === undefined && first <= last)
        return ascii.slice(ascii.indexOf(String(first)), ascii.indexOf(String(last)) + 1)
      if (name === undefined || !isPosixClass(name)) unsupported(`${whole} in tr`)
      return ascii.match(new RegExp(classSource(namedSet(name, false)), 'gu'))?.join('') ?? ''
    },
  )
}
