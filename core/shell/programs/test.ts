import type { Entry } from '../../repo/snapshot.js'
import { excerpt } from '../../wording.js'
import { refuse, unsupported } from '../refusal.js'
import type { Stage } from '../stage.js'
import type { Argument } from '../syntax/words.js'
import type { Invocation, Program } from './program.js'

interface Condition {
  readonly paths: readonly Argument[]
  holds(stage: Stage): boolean | Promise<boolean>
}

const isFolder = ({ type }: Entry): boolean => type === 'folder' || type === 'submodule'

const FILE_TESTS: Readonly<Record<string, (entry: Entry, stage: Stage) => boolean | Promise<boolean>>> = {
  '-d': isFolder,
  '-e': () => true,
  '-f': ({ type }) => type === 'file',
  '-h': ({ type }) => type === 'link',
  '-L': ({ type }) => type === 'link',
  '-r': () => true,
  '-s': async (entry, { session }) => isFolder(entry) || (await session.read(entry.path)).bytes.length > 0,
  '-x': (entry) => entry.executable || isFolder(entry),
}

/** The signs of the difference for which each comparison holds. */
const COMPARISONS: Readonly<Record<string, readonly number[]>> = {
  '-eq': [0],
  '-ne': [-1, 1],
  '-lt': [-1],
  '-le': [-1, 0],
  '-gt': [1],
  '-ge': [0, 1],
}

export const test: Program = { name: 'test', prepare }

export const bracket: Program = {
  name: 'test',
  prepare: (args) => (args.at(-1)?.text === ']' ? prepare(args.slice(0, -1)) : refuse('[ lacks its ]')),
}

function prepare(args: readonly Argument[]): Invocation {
  const isNegated = args[0]?.text === '!'
  const words = args.slice(isNegated ? 1 : 0)
  // Prose that starts with the word "test" is far more common than a test of a bare string.
  if (!words.some(({ text }) => /^(?:-|!?=)/.test(text)) || words.length < 2) {
    return { lacks: 'argument', run: () => refuse('test is given no condition') }
  }
  const condition = conditionOf(words)
  return {
    paths: condition.paths,
    async run(stage) {
      const holds = await condition.holds(stage)
      // `test ! -e path` says itself that the path is meant to be gone.
      if (isNegated) stage.missing.length = 0
      return { lines: [], exitCode: holds === isNegated ? 1 : 0, silent: true }
    },
  }
}

function conditionOf(words: readonly Argument[]): Condition {
  const [first = '', second = '', third = ''] = words.map(({ text }) => text)
  const fileTest = first.startsWith('-') ? FILE_TESTS[first] : undefined
  const [, path] = words
  if (words.length === 2 && fileTest && path) {
    return {
      paths: [path],
      async holds(stage) {
        const entry = await stage.locate(path, { followLast: first !== '-L' && first !== '-h' })
        return entry !== undefined && fileTest(entry, stage)
      },
    }
  }
  const known = (result: boolean): Condition => ({ paths: [], holds: () => result })
  if (words.length === 2 && (first === '-n' || first === '-z')) return known((second === '') === (first === '-z'))
  if (words.length === 3 && ['=', '==', '!='].includes(second)) return known((first === third) === (second !== '!='))
  const signs = second.startsWith('-') ? COMPARISONS[second] : undefined
  if (words.length === 3 && signs && [first, third].every((number) => /^-?\d{1,15}$/.test(number))) {
    return known(signs.includes(Math.sign(Number(first) - Number(third))))
  }
  return unsupported(`test ${excerpt(words.map(({ text }) => text).join(' '), 40)}`)
}
