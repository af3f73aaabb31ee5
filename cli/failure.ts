import { inspect } from 'node:util'
import { UnreadableError, UserError, errorCodeOf, messageOf } from '../core/errors.js'
import { harmless, unwritable } from './terminal.js'

/** Says on one line why the run could not do its job, and makes it exit 2. */
export function fail(error: unknown): void {
  process.exitCode = 2
  const isForeseen = error instanceof UserError || error instanceof UnreadableError
  const wantsTrace = !['', '0'].includes(process.env.STILLTRUE_DEBUG ?? '')
  const cause = harmless(messageOf(error).trim().split('\n').map(trimmed).join(' '))
  const isCrash = !isForeseen || error.cause !== undefined
  const offer = isCrash && !wantsTrace ? ' (STILLTRUE_DEBUG=1 shows the trace)' : ''
  const trace = wantsTrace ? inspect(error).split('\n').map(harmless) : []
  process.stderr.write([`stilltrue: ${isForeseen ? '' : 'Crashed: '}${cause}${offer}`, ...trace, ''].join('\n'))
}

function trimmed(line: string): string {
  return line.trim()
}

/** Sees to it that no way of going wrong prints a trace or reads as a pass. */
export function guardProcess(): void {
  process.stdout.on('error', (error) => {
    // A reader that has seen enough, such as `head`, changes no verdict.
    if (!['EPIPE', 'ECONNRESET'].includes(errorCodeOf(error) ?? '') && process.exitCode !== 2) {
      fail(unwritable('Standard output', error))
    }
  })
  process.stderr.on('error', () => {})
  process.on('uncaughtException', (error) => {
    fail(error)
    process.exit()
  })
  process.once('beforeExit', () => {
    if (process.exitCode === undefined) fail(new Error('The run ended before its work was done.'))
  })
}
