#!/usr/bin/env node
import { dispatch } from './dispatch.js'
import { fail, guardProcess } from './failure.js'

guardProcess()
try {
  const exitCode = await dispatch(process.argv.slice(2))
  // A write that failed on the way has set it already.
  process.exitCode ??= exitCode
} catch (error) {
  fail(error)
}
