import { expect, test } from 'vitest'
import { findingsOf } from '../support/cli.js'
import { RUNBOOK, runbook } from '../support/queue.js'
import { gitRepository } from '../support/sandbox.js'

const said = async (sandbox) => (await findingsOf(sandbox, 'unused-suppression')).map(({ message }) => message)
const withLine = (line, more = {}) => gitRepository({ [RUNBOOK]: runbook(line), ...more })

test.each([
  ['grep x gone.ts # stilltrue ignore provenance-broken', []],
  ['ls docs # stilltrue ignore', ['This ignore comment hides no finding. Remove it.']],
  [
    'grep x gone.ts # stilltrue ignore provenance-broken spec-phases',
    ['This ignore comment hides no finding of spec-phases. Remove that id.'],
  ],
  ['ls docs # stilltrue ignore provenance-unchecked -- the rule is off', []],
  ['make test # stilltrue ignore -- strict would report it', []],
  ['make test # stilltrue ignore provenance-broken -- it fails under --allow-run', []],
  [
    'grep x gone.ts # stilltrue ignore known flake',
    ['No rule is called "known". A reason goes after "--", and "stilltrue rules" lists the ids.'],
  ],
])('%s', async (line, expected) => {
  expect(await said(withLine(line))).toEqual(expected)
})

test('a shallow clone cannot tell that a check is sound', async () => {
  const sandbox = withLine('ls docs # stilltrue ignore provenance-broken')
  sandbox.commit({ 'a.txt': '' })
  expect([(await said(sandbox)).length, (await said(sandbox.clone('--depth=1'))).length]).toEqual([1, 0])
})

test('a comment that a commit needed is not unused afterwards', async () => {
  const log = (result) =>
    `# Progress\n\n## Iteration 1\n\n- **Expected:** 4 pass.\n- **Got:** 4 passed.\n\n<!-- stilltrue ignore progress-prediction -->\n\n## Iteration 2\n\n${result}\n`
  expect(await said(gitRepository({ 'PROGRESS.md': log('- **Result:** 4→5 passed.') }))).toEqual([])
  expect(await said(gitRepository({ 'PROGRESS.md': log('- **Expected:** 5 pass.\n- **Got:** 5.') }))).toHaveLength(1)
})
