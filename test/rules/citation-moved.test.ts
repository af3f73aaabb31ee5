import { expect, test } from 'vitest'
import { fix } from '../../commands/fix.js'
import { withProject } from '../../commands/open-project.js'
import { claimsInDocument } from '../../core/workspace/document-claims.js'
import { findingsOf } from '../support/cli.js'
import { gitRepository } from '../support/sandbox.js'

const RULE = 'citation-moved'
const padding = (count: number) =>
  Array.from({ length: count }, (_, index) => `const step${index} = ${index}\n`).join('')
const KILN = 'function fire(pot) {\n  return finished(pot)\n}\nfunction cool(pot) {\n  return finished(pot)\n}\n'
const fixed = async (sandbox) => (await fix({ cwd: sandbox.root }), sandbox.read('README.md'))

test('--fix follows lines, ranges, lists and links, and keeps a column', async () => {
  const doc = (by: number) =>
    `\`kiln.js:${1 + by}:10\`, \`src/kiln.js:${1 + by}-${3 + by},${5 + by}\` and [a](src/kiln.js#L${4 + by}-L${6 + by})\n`
  const sandbox = gitRepository({ 'README.md': doc(0), 'src/kiln.js': KILN }, { 'src/kiln.js': padding(20) + KILN })
  expect(await fixed(sandbox)).toBe(doc(20))
})

test('--fix follows every number of a list in plain prose', async () => {
  const sandbox = gitRepository(
    { 'README.md': 'See src/kiln.js:1,4-6, and no more.\n', 'src/kiln.js': KILN },
    { 'src/kiln.js': padding(20) + KILN },
  )
  expect(await fixed(sandbox)).toBe('See src/kiln.js:21,24-26, and no more.\n')
})

test('a slide counts past ten lines, or at once in strict, and in the commit that takes it there', async () => {
  const sandbox = gitRepository({ 'README.md': '`kiln.js:4`\n', 'kiln.js': KILN }, { 'kiln.js': padding(10) + KILN })
  expect(await findingsOf(sandbox, RULE)).toEqual([])
  expect(await findingsOf(sandbox, RULE, { preset: 'strict' })).toMatchObject([
    { cause: { path: 'kiln.js', line: 14 } },
  ])
  sandbox.stage({ 'kiln.js': padding(11) + KILN })
  expect(await findingsOf(sandbox, RULE, { staged: true })).toMatchObject([{ cause: { line: 15 } }])
})

test('a line that was rewritten, is there twice or says nothing is not followed', async () => {
  const sandbox = gitRepository(
    { 'README.md': '`a.js:1`, `b.js:1`, `c.js:3`\n', 'a.js': KILN, 'b.js': KILN, 'c.js': KILN },
    {
      'a.js': padding(20) + KILN.replace('fire(pot)', 'fire(pots)'),
      'b.js': padding(20) + KILN + KILN,
      'c.js': padding(20) + KILN,
    },
  )
  expect(await findingsOf(sandbox, RULE)).toEqual([])
})

test('a sentence that was reworded after the slide is reported, and not repaired', async () => {
  const sandbox = gitRepository(
    { 'README.md': 'Pots cool at `kiln.js:4`.\n', 'kiln.js': KILN },
    { 'kiln.js': padding(20) + KILN },
    { 'README.md': 'The third step is at `kiln.js:4`.\n' },
  )
  expect((await findingsOf(sandbox, RULE)).map(({ fix }) => fix)).toEqual([undefined])
})

test('a number that missed its subject from the start is reported, and not repaired', async () => {
  const code = `function firePot(pot) {\n${padding(8).replaceAll('const', '  const')}}\n${'\n'.repeat(5)}function coolPot() {}\n`
  const doc = (by: number) =>
    `\`firePot\` counts at \`kiln.js:${8 + by}\`.\n\n\`coolPot\` is declared at \`kiln.js:7\`.\n\n## coolPot(firePot)\n\n[src](kiln.js#L2)\n`
  const sandbox = gitRepository({ 'README.md': doc(0), 'kiln.js': code }, { 'kiln.js': '\n'.repeat(20) + code })
  expect(await findingsOf(sandbox, RULE)).toHaveLength(3)
  expect(await fixed(sandbox)).toBe(doc(20))
})

test.each(['in the kiln', 'at `kiln.js:45`'])(
  'a number that a revert brought back is not repaired: %s',
  async (between) => {
    const doc = (line: number) => `It is cooled at \`kiln.js:${line}\`.\n`
    const sandbox = gitRepository(
      { 'README.md': doc(4), 'kiln.js': KILN },
      { 'README.md': `It is cooled ${between}.\n`, 'kiln.js': padding(20) + KILN },
      { 'README.md': doc(4) },
      { 'kiln.js': '\n'.repeat(20) + padding(20) + KILN },
    )
    expect(await findingsOf(sandbox, RULE)).toHaveLength(1)
    expect(await fixed(sandbox)).toBe(doc(4))
  },
)

test('--fix follows a line that is now past the end, and one whose file was renamed too', async () => {
  const sandbox = gitRepository(
    {
      'README.md': '`a.js:24` and `src/b.js:24`\n',
      'a.js': padding(20) + KILN,
      'src/b.js': `${padding(20)}${KILN}// b\n`,
    },
    { 'a.js': KILN, 'src/b.js': null, 'lib/b.js': `${padding(22)}${KILN}// b\n` },
  )
  expect(await fixed(sandbox)).toBe('`a.js:4` and `lib/b.js:26`\n')
})

test('a move that the rule bears with still names its commit where it is shown', async () => {
  const sandbox = gitRepository(
    { 'README.md': 'See `kiln.js:4`.\n', 'kiln.js': KILN },
    { 'kiln.js': padding(2) + KILN },
  )
  const turn = { id: sandbox.commits[1] }
  expect(await findingsOf(sandbox, RULE)).toEqual([])
  const claims = await withProject({ cwd: sandbox.root }, (project) => claimsInDocument(project, 'README.md'))
  expect(claims.find(({ kind }) => kind === 'line').failure.turn).toMatchObject(turn)
  sandbox.write({ 'stilltrue.config.yaml': 'rules:\n  citation-moved: [warn, { tolerance: 0 }]\n' })
  expect(await findingsOf(sandbox, RULE)).toMatchObject([{ brokenBy: turn }])
})
