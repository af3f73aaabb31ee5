import type { Output } from '../output.js'
import type { Stage } from '../stage.js'
import type { Argument } from '../syntax/words.js'
import type { Sought } from '../types.js'

export interface Program {
  /** As `PipelineResult.programs` gives it. */
  readonly name: string
  /** Reads the arguments and nothing else, so that an outline can use it too. Refuses what it does not support. */
  prepare(args: readonly Argument[]): Invocation
}

export interface Invocation {
  /**
   * Why it may be prose that names the program. `argument`: it cannot run. `input`: it needs a pipe or `<` before it.
   * `subject`: it would run, but names nothing to look at.
   */
  readonly lacks?: 'argument' | 'input' | 'subject'
  readonly paths?: readonly Argument[]
  readonly ranges?: readonly Argument[]
  /** Set if it passes lines on as they are: all of them, or a window that is chosen by position. */
  readonly view?: 'all' | 'window'
  /** True if only the number of lines in its input matters. */
  readonly ignoresText?: boolean
  /** For a search, where its patterns tell. */
  sought?(): Sought | undefined
  run(stage: Stage): Output | Promise<Output>
}

/** For a program that reads the files it is given, or else standard input. */
export function reading(paths: readonly Argument[]): Pick<Invocation, 'paths' | 'lacks'> {
  return { paths, lacks: paths.length === 0 ? 'input' : undefined }
}
