import { execFile } from 'node:child_process'
import fs from 'node:fs'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { withProject } from '../../../commands/open-project.js'
import { aspect } from '../../../core/query/aspects.js'
import { derivation } from '../../../core/query/derivation.js'
import { query } from '../../../core/query/query.js'
import { Shelf } from '../../../core/query/shelf.js'
import { CLI, reportOf } from '../../support/cli.js'
import { queueWithChecks } from '../../support/queue.js'
import { gitRepository, plainFolder } from '../../support/sandbox.js'

const folderOf = (sandbox) => path.join(sandbox.root, '.git/stilltrue/cache')
const filesOf = (sandbox, start = '') =>
  fs
    .readdirSync(folderOf(sandbox))
    .filter((name) => name.startsWith(start))
    .map((name) => path.join(folderOf(sandbox), name))

/** One run that asks a query. It gives the value, and whether that had to be computed. */
async function run(sandbox, compute, options = {}, viewOf = (project) => project) {
  let computed = false
  const sample = query('sample', (view) => ((computed = true), compute(view)))
  const value = await withProject({ cwd: sandbox.root, ...options }, (project) => sample(viewOf(project)))
  return { value, computed }
}

const readA = async (snapshot) => (await snapshot.read('a.txt')).text()
const search = async (snapshot) => {
  const files = (await snapshot.walk('src')).filter((entry) => entry.path.endsWith('.ts'))
  return (await Promise.all(files.map((entry) => snapshot.read(entry.path)))).map((content) => content.text()).join()
}
const countIn = aspect('count', (content, _, word) => content.text().split(word).length - 1)
const isAnyFile = () => true
const sources = Object.fromEntries(Array.from({ length: 25 }, (_, index) => [`src/${index}.ts`, `${index}`]))

describe('an answer stands until what it read changes', () => {
  test.each([
    ['a file', readA, { 'b.txt': 'new' }, { 'a.txt': 'new' }],
    ['an entry', (snapshot) => snapshot.entry('new'), { 'a.txt': 'new' }, { 'new/c.txt': '' }],
    ['a list', async (snapshot) => (await snapshot.list('src')).length, { 'src/1.ts': 'x' }, { 'src/1.ts': null }],
    ['a walk', async (snapshot) => (await snapshot.walk('')).length, { 'a.txt': 'x' }, { 'src/deep/x.md': '' }],
    ['a search', search, { 'src/notes.txt': 'new' }, { 'src/7.ts': 'new' }],
    ['a name', (view) => view.named('x.md'), { 'src/y.md': '' }, { 'src/deep/x.md': '' }],
    ['a text', (view) => view.filesThatMayHold(['needle'], isAnyFile), { 'src/2.ts': 'hay' }, { 'src/2.ts': 'NEEDLE' }],
    [
      'a word',
      (view) => view.filesWithWords(['max_heat'], isAnyFile),
      { 'src/2.ts': 'maxHeats' },
      { 'src/2.ts': 'maxHeats maxHeat' },
    ],
    ['an aspect', (view) => countIn(view, 'a.txt', 'a'), { 'a.txt': 'a b' }, { 'a.txt': 'a a' }],
    ['the ignore rules', (snapshot) => snapshot.isIgnored('out'), { 'a.txt': 'x' }, { '.git/info/exclude': 'out/' }],
  ])('%s', async (_, compute, harmless, telling) => {
    const sandbox = gitRepository({ 'a.txt': 'a', 'src/notes.txt': '', ...sources })
    const first = await run(sandbox, compute)
    expect(await run(sandbox.write(harmless), compute)).toEqual({ value: first.value, computed: false })
    expect((await run(sandbox.write(telling), compute)).value).not.toEqual(first.value)
  })

  test('the remotes', async () => {
    const sandbox = gitRepository({ 'a.txt': 'a' })
    const remotes = (view) => view.remotes()
    sandbox.git('remote', 'add', 'origin', 'git@example.com:acme/pottery.git')
    const first = await run(sandbox, remotes)
    expect(await run(sandbox.write({ 'a.txt': 'b' }), remotes)).toEqual({ value: first.value, computed: false })
    sandbox.git('update-ref', 'refs/remotes/origin/trunk', 'HEAD')
    sandbox.git('symbolic-ref', 'refs/remotes/origin/HEAD', 'refs/remotes/origin/trunk')
    expect((await run(sandbox, remotes)).value[0].mainBranches).toContain('trunk')
    sandbox.git('remote', 'set-url', 'origin', 'git@example.com:acme/kiln.git')
    expect((await run(sandbox, remotes)).value[0].repository).toBe('example.com/acme/kiln')
  })

  test('what git answered', async () => {
    const sandbox = gitRepository({ 'a.txt': 'a' })
    const tags = (snapshot) => snapshot.git().output(['tag'])
    await run(sandbox, tags)
    expect((await run(sandbox, tags)).computed).toBe(false)
    sandbox.git('tag', 'v1')
    expect((await run(sandbox, tags)).value).toBe('v1\n')
  })
})

test('a commit, the index and the working tree each get their own answer', async () => {
  const sandbox = gitRepository({ 'a.txt': 'commit' }).stage({ 'a.txt': 'index' }).write({ 'a.txt': 'disk' })
  const all = async () => [
    (await run(sandbox, readA, { staged: true }, (project) => project.comparison.base)).value,
    (await run(sandbox, readA, { staged: true })).value,
    (await run(sandbox, readA)).value,
  ]
  expect([await all(), await all()]).toEqual([1, 2].map(() => ['commit', 'index', 'disk']))
})

test('an answer outlives a commit that touches nothing it read', async () => {
  const sandbox = gitRepository({ 'a.txt': 'a' })
  const lastChange = async (view) => (await view.history.versionsBehind('a.txt'))[0].commit.id
  await run(sandbox, lastChange)
  sandbox.commit({ 'b.txt': 'b' })
  expect(await run(sandbox, lastChange)).toEqual({ value: sandbox.commits[0], computed: false })
  sandbox.commit({ 'a.txt': 'b' })
  sandbox.commit({ 'a.txt': 'a' })
  expect((await run(sandbox, lastChange)).value).toBe(sandbox.commits[3])
})

test.each([true, false])('with cache: %s, two calls compute once, and so do two copies of a file', async (cache) => {
  let calls = 0
  const count = async () => void calls++
  const [one, two] = [query('one', count), derivation('two', count)]
  await withProject({ cwd: gitRepository({ 'a.txt': 'same', 'b.txt': 'same' }).root, cache }, (project) =>
    Promise.all(['a.txt', 'b.txt'].flatMap((file) => [one(project), two(project, [file])])),
  )
  expect(calls).toBe(2)
})

test('the config and the parser are part of every key', async () => {
  const sandbox = gitRepository({ 'a.txt': 'a' })
  await run(sandbox, readA)
  expect((await run(sandbox, readA, { parser: 'remark' })).computed).toBe(true)
  expect((await run(sandbox.write({ 'stilltrue.config.yaml': 'ignore: [x]' }), readA)).computed).toBe(true)
})

test('nothing is written with the cache off, without git, or when nothing is new', async () => {
  const [sandbox, plain] = [gitRepository({ 'a.txt': 'a' }), plainFolder({ 'a.txt': 'a' })]
  await run(sandbox, readA, { cache: false })
  await run(plain, readA)
  expect(fs.existsSync(folderOf(sandbox))).toBe(false)
  expect(fs.readdirSync(plain.root)).toEqual(['a.txt'])
  await run(sandbox, readA)
  const inodes = () => filesOf(sandbox).map((file) => fs.statSync(file).ino)
  const before = inodes()
  await run(sandbox, readA)
  expect(inodes()).toEqual(before)
})

test.each([
  ['altered', (file) => fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace('true text', 'fake text'))],
  ['cut short', (file) => fs.truncateSync(file, fs.statSync(file).size - 3)],
  ['empty', (file) => fs.truncateSync(file)],
  ['a folder', (file) => (fs.rmSync(file), fs.mkdirSync(file))],
  [
    'impossible to write',
    (file) => (fs.rmSync(path.dirname(file), { recursive: true }), fs.writeFileSync(path.dirname(file), '')),
  ],
])('a cache that is %s changes no answer', async (_, damage) => {
  const sandbox = gitRepository({ 'a.txt': 'true text' })
  await run(sandbox, readA)
  damage(filesOf(sandbox, 'answers-sample')[0])
  expect(await run(sandbox, readA)).toEqual({ value: 'true text', computed: true })
})

test('an answer from a run that the journal never saw is computed again', async () => {
  const sandbox = gitRepository({ 'a.txt': 'a' })
  await run(sandbox, readA)
  const [journal] = filesOf(sandbox, 'journal')
  const first = fs.readFileSync(journal)
  await run(sandbox.write({ 'a.txt': 'b' }), readA)
  // Another run started from the first journal too, and saved its own last.
  fs.writeFileSync(journal, first)
  expect((await run(sandbox.write({ 'a.txt': 'a', 'b.txt': '' }), readA)).value).toBe('a')
})

test('a file that is saved during a run is read as it was listed, and anew in the next', async () => {
  const sandbox = gitRepository({ 'a.txt': 'old' })
  const interrupted = async (snapshot) => (await sleep(20), sandbox.write({ 'a.txt': 'new' }), readA(snapshot))
  expect((await run(sandbox, interrupted)).value).toBe('old')
  expect((await run(sandbox, readA)).value).toBe('new')
  sandbox.git('checkout', 'a.txt')
  expect((await run(sandbox, readA)).value).toBe('old')
})

describe('a result that lacked an object does not outlive that', () => {
  const readOld = async (sandbox, commit) =>
    (await run(sandbox, (view) => readA(view.at(commit)).catch(() => 'lacking'))).value

  test('in a partial clone', async () => {
    const origin = gitRepository({ 'a.txt': 'old' }, { 'a.txt': 'new' })
    const clone = origin.clone('--filter=blob:none')
    expect(await readOld(clone, origin.commits[0])).toBe('lacking')
    clone.git('show', 'HEAD~:a.txt')
    expect(await readOld(clone, origin.commits[0])).toBe('old')
  })

  test('in a damaged repository', async () => {
    const sandbox = gitRepository({ 'a.txt': 'old' }, { 'a.txt': 'new' })
    const id = sandbox.git('rev-parse', 'HEAD~:a.txt')
    const object = path.join(sandbox.root, '.git/objects', id.slice(0, 2), id.slice(2))
    fs.renameSync(object, `${object}.away`)
    expect(await readOld(sandbox, sandbox.commits[0])).toBe('lacking')
    fs.renameSync(`${object}.away`, object)
    expect(await readOld(sandbox, sandbox.commits[0])).toBe('old')
  })
})

test('a shelf stays bounded, and keeps what is still in use', () => {
  let shelf = new Shelf()
  shelf.set('steady', 'é')
  for (let round = 0; round < 30; round++) {
    shelf.get('steady')
    for (let index = 0; index < 100; index++) shelf.set(`${round} ${index}`, index)
    shelf = (shelf.trim(), new Shelf(shelf.encode()))
  }
  expect(shelf.size).toBeLessThan(800)
  expect(['steady', '28 5', '0 5'].map((key) => shelf.get(key)?.value)).toEqual(['é', 5, undefined])
})

test('a shelf gives bytes back as they were, ready to be read as larger numbers', () => {
  const shelf = new Shelf()
  shelf.set('é', new Uint8Array(Int32Array.of(-1, 7).buffer))
  shelf.set('none', new Uint8Array())
  shelf.set('plain', [1])
  const again = new Shelf(new Shelf(shelf.encode()).encode())
  const { buffer, byteOffset } = again.get<Uint8Array>('é').value
  expect([...new Int32Array(buffer, byteOffset, 2)]).toEqual([-1, 7])
  expect([again.get('none').value, again.get('plain').value]).toEqual([new Uint8Array(), [1]])
})

test('a large shelf is not written again for a few cheap values', () => {
  const first = new Shelf()
  for (let index = 0; index < 1000; index++) first.set(`old ${index}`, index)
  const shelf = new Shelf(first.encode())
  expect(['a', 'b', 'c'].map((key) => (shelf.set(key, 0, true), shelf.hasChanged))).toEqual([false, false, true])
})

test('a later run reuses an answer while the queries that it asked give what they gave', async () => {
  const sandbox = gitRepository({ 'a.txt': 'one', 'b.txt': 'x', 'c.txt': 'c' })
  let runs = 0
  const lengthOf = query('length', async (view, path) => (await view.read(path)).text().length)
  const unsaved = query('unsaved', async (view) => new Set((await view.read('c.txt')).text()), { isSaved: false })
  const compute = async (view) => (runs++, [await lengthOf(view, 'a.txt'), ...(await unsaved(view))].join())
  const outer = query('outer', compute, { isReused: true })
  const after = async (files) => [
    await withProject({ cwd: sandbox.write(files).root }, (project) => outer(project)),
    runs,
  ]
  expect(await after({})).toEqual(['3,c', 1])
  expect(await after({ 'a.txt': 'two' })).toEqual(['3,c', 1])
  expect(await after({ 'a.txt': 'four' })).toEqual(['4,c', 2])
  expect(await after({ 'c.txt': 'd' })).toEqual(['4,d', 3])
})

test('the files of earlier configs go', async () => {
  const sandbox = gitRepository({ 'a.txt': 'a' })
  for (let round = 0; round < 6; round++)
    await run(sandbox.stage({ 'stilltrue.config.yaml': `ignore: [x${round}]` }), readA, { staged: true })
  expect(filesOf(sandbox, 'answers-sample')).toHaveLength(4)
})

test('runs that write the cache at the same time give one answer, and leave it whole', async () => {
  const sandbox = gitRepository(queueWithChecks('MAX_RETRIES', 'NEVER'))
  const options = { cwd: sandbox.root, env: { ...process.env, SOURCE_DATE_EPOCH: '1780000000' } }
  const report = () =>
    new Promise((resolve) =>
      execFile(process.execPath, [CLI, '--format=json'], options, (_, stdout) => resolve(stdout)),
    )
  const reports = [...(await Promise.all([report(), report(), report()])), await report()]
  expect(new Set(reports).size).toBe(1)
  expect(JSON.parse(reports[0]).summary.errors).toBe(1)
  for (const file of filesOf(sandbox)) expect(new Shelf(fs.readFileSync(file)).size).toBeGreaterThan(0)
})

test('no two queries, and no two derivations, have one name', () => {
  const sources = ['core', 'rules', 'commands', 'editor', 'site/data'].flatMap((folder) =>
    fs
      .readdirSync(folder, { recursive: true })
      .filter((file) => file.endsWith('.ts') && !file.includes('node_modules'))
      .map((file) => fs.readFileSync(path.join(folder, file), 'utf8'))
      .filter((text) => /\/(query|derivation|aspects)\.js'/.test(text)),
  )
  const names = Array.from(
    sources.join('').matchAll(/\b(query|derivation|aspect)\(\s*(['`].*?['`])/g),
    ([, maker, name]) => (maker === 'query' ? `query ${name}` : name),
  )
  expect(names).toContain("query 'manifests'")
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([])
})

test('a folder that is named after a task runner has its own manifests', async () => {
  const manifest = (node, script) => JSON.stringify({ engines: { node }, scripts: { [script]: 'true' } })
  const sandbox = gitRepository(
    {
      'npm/package.json': manifest('>=18', 'drain'),
      'npm/README.md': 'It needs Node 18 or later. Run `npm run drain`.\n',
    },
    { 'npm/package.json': manifest('>=20', 'empty') },
  )
  expect((await reportOf(sandbox)).findings.map(({ rule }) => rule).sort()).toEqual(['citation-stale', 'claim-value'])
})

test('--since sees a script that was deleted and came back untracked, without its execute bit', async () => {
  const sandbox = gitRepository().write({
    'docs/runbook.md': '# Runbook\n\n## Provenance\n\n- It can be run: `test -x run.sh`\n',
    'run.sh': 'echo\n',
  })
  fs.chmodSync(path.join(sandbox.root, 'run.sh'), 0o755)
  const since = sandbox.commit()
  sandbox.commit({ 'run.sh': null })
  sandbox.write({ 'run.sh': 'echo\n' })
  const { findings, comparison } = await reportOf(sandbox, { since })
  expect(comparison.changedFiles).toBe(1)
  expect(findings).toMatchObject([{ rule: 'provenance-broken', line: 5 }])
})
