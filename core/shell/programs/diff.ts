import { lineOf } from '../output.js'
import { refuse } from '../refusal.js'
import { Options, type Syntax } from './options.js'
import type { Program } from './program.js'

export const diff = comparer('diff', { flags: 'qu', long: { brief: 'q' } })

export const cmp = comparer('cmp', { flags: 's', long: { quiet: 's', silent: 's' } })

/** Two files are compared as text, so that the line ends of a checkout change nothing. The exit code is the answer. */
function comparer(name: string, syntax: Syntax): Program {
  return {
    name,
    prepare(args) {
      const options = new Options(name, args, syntax)
      const paths = options.operands
      return {
        paths,
        lacks: paths.length < 2 ? 'argument' : undefined,
        async run(stage) {
          if (paths.length !== 2 || paths.some(({ text }) => text === '-')) refuse(`${name} is not given two files`)
          const [left, right] = await Promise.all(paths.map((path) => stage.file(path)))
          if (stage.missing.length > 0) return { lines: [], exitCode: 2, silent: true }
          if (!left || !right) return options.reject('of folders')
          const [a, b] = [left.content, right.content]
          if (a.isBinary || b.isBinary ? a.bytes.equals(b.bytes) : a.text() === b.text())
            return { lines: [], silent: true }
          const notice = [lineOf(`Files ${paths[0]?.text} and ${paths[1]?.text} differ`)]
          if (options.last('q', 's')) return { lines: options.has('q') ? notice : [], exitCode: 1, silent: true }
          return refuse(`the files differ, and only ${name === 'diff' ? 'diff -q' : 'cmp -s'} is evaluated then`)
        },
      }
    },
  }
}
