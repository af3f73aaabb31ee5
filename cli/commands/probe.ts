import type { CommandGroup } from '../command.js'
import needed from './probe/needed.js'
import draft from './probe/new.js'
import run from './probe/run.js'
import show from './probe/show.js'

export default {
  about:
    'A break-point probe records what was really exercised of a bug fix, in a contract that the lint holds to account.',
  commands: { needed, new: draft, run, show },
} satisfies CommandGroup
