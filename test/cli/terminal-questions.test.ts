import { expect, test } from 'vitest'
import { gitRepository } from '../support/sandbox.js'
import { onTerminal } from '../support/terminal.js'

const RUNBOOK = '# Queue\n\n## Provenance\n\nVerified 2026-01-01.\n\n- The queue is one file: `ls queue.js`\n'

test.for([
  ['Ctrl+D', '\u0004', 2, 'stilltrue: Stopped. The stamp is as it was.'],
  ['Ctrl+C', '\u0003', 2, 'stilltrue: Stopped. The stamp is as it was.'],
  ['Enter', '\r', 1, 'The stamp is as it was.'],
] as const)('%s at the question of verify leaves the stamp', async ([, key, code, said], context) => {
  const sandbox = gitRepository({ 'runbook.md': RUNBOOK, 'queue.js': '' })
  const { status, screen } = await onTerminal(context, sandbox, 'verify runbook.md', /\[y\/N\]/g, [key])
  expect(screen).toContain('1 of 1 check holds.')
  expect(screen).toContain(said)
  expect([status, sandbox.read('runbook.md')]).toEqual([code, RUNBOOK])
})

test.for([
  ['2\r', 0, 'for tax.js:2 in tax'],
  ['\u0004', 2, 'Say which fix to probe'],
] as const)('probe new asks which fix, and takes %j', async ([key, code, said], context) => {
  const sources = (value) => ({
    'fare.js': `export function fare() {\n  return ${value}\n}\n`,
    'tax.js': `export function tax() {\n  return ${value}\n}\n`,
  })
  const sandbox = gitRepository(sources(1), sources(2))
  const { status, screen } = await onTerminal(context, sandbox, 'probe new --since HEAD~', /Which one\?/g, [key])
  expect([status, screen]).toEqual([code, expect.stringContaining(said)])
})
