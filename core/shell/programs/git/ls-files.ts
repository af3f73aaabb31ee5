import { lineOf } from '../../output.js'
import type { Argument } from '../../syntax/words.js'
import { Options } from '../options.js'
import type { Invocation } from '../program.js'
import { fromFolder, pathspecOf, selectFiles } from './pathspecs.js'
import { FAILED, isInRepository } from './run.js'

const LONG = { cached: 'c', 'error-unmatch': 'error-unmatch', 'full-name': 'full-name' }

/** A path that matches nothing is not missing here: that it is not tracked is the answer. */
export function lsFiles(args: readonly Argument[]): Invocation {
  const options = new Options('git ls-files', args, { flags: 'c', long: LONG })
  const paths = options.operands
  return {
    paths,
    lacks: paths.length === 0 ? 'subject' : undefined,
    async run(stage) {
      if (!(await isInRepository(stage))) return FAILED
      const pathspecs = paths.map((path) => pathspecOf(stage, path))
      const files = await selectFiles(stage, pathspecs)
      const isUnmatched =
        options.has('error-unmatch') &&
        pathspecs.some((pathspec) => !pathspec.excludes && !files.some(({ path }) => pathspec.matches(path)))
      const lines = files.map(({ path }) =>
        lineOf(options.has('full-name') ? path : fromFolder(stage, path), 'name', path),
      )
      return { lines, exitCode: Number(isUnmatched) }
    },
  }
}
