import { nameOf } from '../../repo/paths.js'
import type { Dialect } from '../patterns/pattern.js'
import { wildcard } from '../patterns/wildcard.js'
import { DIALECT_FLAGS, SEARCH_SYNTAX, patternsOf, settingsOf, soughtBy } from '../search/settings.js'
import { searchOperands, type Traversal } from '../search/targets.js'
import { Options, type Syntax } from './options.js'
import type { Program } from './program.js'

const SYNTAX: Syntax = {
  flags: `${SEARCH_SYNTAX.flags}EGhILrRs`,
  valued: SEARCH_SYNTAX.valued,
  number: 'C',
  long: {
    ...SEARCH_SYNTAX.long,
    ...DIALECT_FLAGS,
    'dereference-recursive': 'R',
    'exclude=': 'exclude',
    'exclude-dir=': 'exclude-dir',
    'include=': 'include',
    'no-filename': 'h',
    'no-messages': 's',
    recursive: 'r',
    silent: 'q',
  },
}

export const grep = grepFor('basic')
export const egrep = grepFor('extended')
export const fgrep = grepFor('fixed')

function grepFor(dialect: Dialect): Program {
  return {
    name: 'grep',
    prepare(args) {
      const options = new Options('grep', args, SYNTAX)
      const { patterns, rest: paths } = patternsOf(options)
      const settings = settingsOf(options, dialect)
      const traversal = traversalOf(options)
      const naming = options.last('h', 'H')
      return {
        paths,
        lacks: patterns.length === 0 ? 'argument' : paths.length === 0 && !traversal.isRecursive ? 'input' : undefined,
        sought: () => soughtBy(settings),
        async run(stage) {
          const output = await searchOperands(stage, paths, traversal, settings, naming ? naming === 'H' : undefined)
          if (options.has('s')) stage.complaints.length = 0
          return output
        },
      }
    },
  }
}

function traversalOf(options: Options): Traversal {
  const fileRules = options.flags.flatMap(({ name, value }) =>
    value && (name === 'include' || name === 'exclude')
      ? { admits: name === 'include', matches: wildcard(value.text) }
      : [],
  )
  const folderRules = options.values('exclude-dir').map(({ text }) => wildcard(text.replace(/\/$/, '')))
  return {
    inputName: '(standard input)',
    isRecursive: options.has('r') || options.has('R'),
    followsLinks: options.has('R'),
    admits(name, type, isOperand) {
      if ((type === 'file' ? fileRules : folderRules).length === 0) return true
      // A rule meets the last name of what is found, and any tail of an operand.
      const names = isOperand ? name.split('/').map((_, index, all) => all.slice(index).join('/')) : [nameOf(name)]
      if (type === 'folder') return !folderRules.some((matches) => names.some(matches))
      return fileRules.findLast(({ matches }) => names.some(matches))?.admits ?? !fileRules[0]?.admits
    },
  }
}
