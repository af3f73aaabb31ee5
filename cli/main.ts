import { dispatch } from './dispatch.js'
import { fail, guardProcess } from './failure.js'

guardProcess()
dispatch(process.argv.slice(2)).then((exitCode) => {
  // A write that failed on the way has set it already.
  process.exitCode ??= exitCode
  // Left to itself, Node would first free all that the run has made.
  process.once('beforeExit', () => process.exit())
}, fail)
