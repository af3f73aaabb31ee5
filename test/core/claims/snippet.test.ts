import { expect, test } from 'vitest'
import { findingsOf } from '../../support/cli.js'
import { fenced, holding, linesAfter } from '../../support/drift.js'
import { gitRepository } from '../../support/sandbox.js'

const RULE = 'claim-snippet'
const FIRE = `export function fireBatch(batch) {
  const hot = batch.filter((pot) => pot.heat < MAX_HEAT)
  for (const pot of hot) pot.state = 'fired'
  const skipped = batch.length - hot.length
  return { fired: hot.length, skipped }
}`
const MARKED = FIRE.replace("pot.state = 'fired'", "mark(pot, 'fired')")
const file = (code, path = 'src/kiln.js') => ({ [path]: `const MAX_HEAT = 900\n\n${code}\n` })

test('shows the difference, the line and the commit', async () => {
  const sandbox = gitRepository({ 'README.md': `# Kiln\n\n${fenced('js', FIRE)}\n`, ...file(FIRE) })
  const commit = sandbox.commit(file(`// Fires them.\n${MARKED}`), 'Mark pots')
  sandbox.commit(file(MARKED), 'Drop a comment')
  expect(await findingsOf(sandbox, RULE)).toMatchObject([
    {
      line: 4,
      endLine: 9,
      cause: { path: 'src/kiln.js', line: 5 },
      details: [
        `Changed by ${commit.slice(0, 7)} "Mark pots" (2026-01-02)`,
        "  - for (const pot of hot) pot.state = 'fired'",
        "  + for (const pot of hot) mark(pot, 'fired')",
      ],
    },
  ])
})

test('is caught as it is committed, also in a list and with lines left out', async () => {
  const abridged = fenced('js', FIRE.replace('  const skipped = batch.length - hot.length', '  // ...'))
  const sandbox = gitRepository({ 'README.md': `- Firing:\n\n${abridged.replace(/^/gm, '  ')}\n`, ...file(FIRE) })
  expect(await findingsOf(sandbox.stage(file(MARKED)), RULE, { staged: true })).toMatchObject([
    { line: 4, brokenBy: 'uncommitted' },
  ])
})

test('a copy that holds is counted', async () => {
  const files = {
    'README.md': `${fenced('py', 'total = 0\nfor pot in shelf.pots:\n    weight = scale(pot)\n    total += weight * count\nprint("total", total)')}\n`,
  }
  const source = { 'weigh.py': files['README.md'].split('\n').slice(1, -2).join('\n') }
  expect((await holding({ ...files, ...source })) - (await holding(files))).toBe(1)
})

test.each([
  [
    'is formatted anew',
    file(FIRE.replaceAll("'", '"').replace('{ fired', '{\n    fired').replace('skipped }', 'skipped,\n  };')),
  ],
  ['spells out a type', file(FIRE.replace('const hot =', 'const hot: Pot[] ='))],
  ['gained a line', file(FIRE.replace('  return', '  log(hot)\n  return'))],
  ['gave the code to another', { ...file(''), ...file(FIRE, 'lib/oven.js') }],
])('holds if the file %s', async (_, after) => {
  expect(await linesAfter(RULE, fenced('js', FIRE), file(FIRE), after)).toEqual([])
})

test('a fence that never matched, or that is shown as wrong, is no copy', async () => {
  expect(await linesAfter(RULE, fenced('js', MARKED), file(FIRE), file(FIRE.replace('< MAX', '<= MAX')))).toEqual([])
  expect(await linesAfter(RULE, `Avoid this:\n\n${fenced('js', FIRE)}`, file(FIRE), file(MARKED))).toEqual([])
})

test('an example or a test counts only where the document names it, and only in strict', async () => {
  const path = 'examples/raku.js'
  const after = async (lead, preset) => {
    const readme = { 'README.md': `${lead}\n\n${fenced('js', FIRE)}\n` }
    const sandbox = gitRepository({ ...readme, ...file(FIRE, path) }, file(MARKED, path))
    return (await findingsOf(sandbox, RULE, { preset })).map(({ line }) => line)
  }
  expect(await after('To fire a batch:', 'strict')).toEqual([])
  expect(await after('From `examples/raku.js`:', 'strict')).toEqual([4])
  expect(await after('From `examples/raku.js`:', 'recommended')).toEqual([])
})

test("a short piece of config under a bare name is the reader's own", async () => {
  const config = (version) => `[build-system]\nrequires = ["kiln-core>=${version}"]\nbuild-backend = "kiln.api"`
  const readme = `Put this in \`pyproject.toml\`:\n\n${fenced('toml', config(1))}`
  expect(await linesAfter(RULE, readme, { 'pyproject.toml': config(1) }, { 'pyproject.toml': config(2) })).toEqual([])
})

test('brackets and bars that a formatter moves make no difference', async () => {
  const code = (union: string, hook: string) =>
    `type Glaze =${union}\ninterface KilnOptions {\n  maximumHeat?: number\n  soakMinutes?: number\n  onCooled?: ${hook}\n}`
  const old = code("\n  | 'celadon'\n  | 'tenmoku'", '(id: string) => void')
  const after = (next: string) => linesAfter(RULE, fenced('ts', old), { 'kiln.ts': old }, { 'kiln.ts': next })
  expect(await after(code(" 'celadon' | 'tenmoku'", '((id: string) => void) | undefined'))).toEqual([])
  expect(await after(code(" 'celadon' | 'tenmoku'", '(id: number) => void'))).toEqual([2])
})

test('a value that gained quotes and escapes is the same', async () => {
  const config = (pattern: string) => `glaze: celadon-green\nsoak-minutes: 20\npattern: ${pattern}`
  const [old, quoted] = [config('^pot-\\d+'), config('"^pot-\\\\d+"')]
  const readme = `From \`conf/kiln.yml\`:\n\n${fenced('yaml', old)}`
  expect(await linesAfter(RULE, readme, { 'conf/kiln.yml': old }, { 'conf/kiln.yml': quoted })).toEqual([])
  expect(await linesAfter(RULE, readme, { 'conf/kiln.yml': old }, { 'conf/kiln.yml': config('^jug') })).toEqual([4])
})

test('a run of statements whose file is not named is left to strict', async () => {
  const body = FIRE.split('\n').slice(1, -1).join('\n')
  const sandbox = gitRepository({ 'README.md': `${fenced('js', body)}\n`, ...file(FIRE) }, file(MARKED))
  expect(await findingsOf(sandbox, RULE)).toEqual([])
  expect(await findingsOf(sandbox, RULE, { preset: 'strict' })).toMatchObject([{ line: 2 }])
})

test('a line that lost no word is left to strict', async () => {
  const extended = FIRE.replace('(batch) {', '(batch, options = {}) {')
  const old = FIRE.replace('for (const', 'for (let')
  const sandbox = gitRepository({ 'README.md': `${fenced('js', old)}\n`, ...file(old) }, file(extended))
  expect(await findingsOf(sandbox, RULE)).toEqual([])
  expect(await findingsOf(sandbox, RULE, { preset: 'strict' })).toMatchObject([{ line: 2 }])
})

test("a copy of the project's own tooling is left to strict", async () => {
  const path = 'scripts/fire.js'
  const sandbox = gitRepository({ 'README.md': `${fenced('js', FIRE)}\n`, ...file(FIRE, path) }, file(MARKED, path))
  expect(await findingsOf(sandbox, RULE)).toEqual([])
  expect(await findingsOf(sandbox, RULE, { preset: 'strict' })).toMatchObject([{ line: 2 }])
})

test('a fence that too many files were like is judged once some of them are gone, cache or not', async () => {
  const others = Array.from({ length: 12 }, (_, index) => `src/other${index}.js`)
  const alike = Object.fromEntries(others.map((path) => [path, `${FIRE.replace(/^/gm, '// ')}\n`]))
  const sandbox = gitRepository({ 'README.md': `${fenced('js', FIRE)}\n`, ...file(FIRE), ...alike })
  expect(await findingsOf(sandbox, RULE, { cache: true })).toEqual([])
  sandbox.stage({ [others[0]]: null, [others[1]]: '', ...file(MARKED) })
  for (const options of [{ cache: true }, { cache: true, staged: true }, { cache: false }])
    expect(await findingsOf(sandbox, RULE, options)).toHaveLength(1)
})
