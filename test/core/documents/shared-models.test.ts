import { expect, test } from 'vitest'
import { checksOf, fenced } from '../../support/runbook.js'
import { gitRepository } from '../../support/sandbox.js'

test('copies of a document are each judged by their own history', async () => {
  const runbook = fenced('grep -n LIMIT src/a.ts')
  const sandbox = gitRepository({ 'src/a.ts': 'LIMIT\n', 'docs/first.md': runbook }, { 'docs/second.md': runbook })
  const origins = (await checksOf(sandbox)).map(({ path, origin }) => [path, origin?.id])
  expect(origins).toEqual([
    ['docs/first.md', sandbox.commits[0]],
    ['docs/second.md', sandbox.commits[1]],
  ])
})
