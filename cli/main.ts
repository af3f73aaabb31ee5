import { dispatch } from './dispatch.js'
import { fail, guardProcess } from './failure.js'

guardProcess()
dispatch(process.argv.slice(2)).then((exitCode) => {
  // A write that failed on the way has set it already.
  process.exitCode ??= exitCode
}, fail)
