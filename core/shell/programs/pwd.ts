import { lineOf } from '../output.js'
import type { Program } from './program.js'

/** Prints the folder as seen from the root, so that a Report never holds a path of the machine that made it. */
export const pwd: Program = {
  name: 'pwd',
  prepare: () => ({
    run: ({ folder }) => ({
      lines: [lineOf(folder || '.', 'echo')],
      sketch: 'what pwd prints depends on where the repository is checked out',
    }),
  }),
}
