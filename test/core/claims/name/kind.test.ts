import { describe, expect, test } from 'vitest'
import { findingsOf, reportOf } from '../../../support/cli.js'
import { gitRepository, type Files, type Sandbox } from '../../../support/sandbox.js'

const readme = (text: string): Files => ({ 'README.md': `${text}\n` })
const fenced = (language: string, code: string): string => `\`\`\`${language}\n${code}\n\`\`\``
const list = (...names: string[]): string => names.map((name) => `- \`${name}\`: what it does`).join('\n')
const options = (...names: string[]): Files => ({
  'src/options.ts': `export interface LoomOptions {\n${names.map((name) => `  ${name}?: number\n`).join('')}}\n`,
})
const manifest = (more = {}): Files => ({
  'package.json': JSON.stringify({ name: 'loom', version: '1.0.0', ...more }, null, 2),
})
const weave = { 'src/loom.js': 'export function weaveRow(row) {\n  return row\n}\n' }
const noWeave = { 'src/loom.js': 'export const idle = true\n' }

async function said(sandbox: Sandbox, more = {}): Promise<string[]> {
  const { findings } = await reportOf(sandbox, more)
  return findings.map(({ line, message }) => `${line} ${message.replace(' Update or remove the reference.', '')}`)
}

describe('a name that is gone', () => {
  test.each([
    [
      'Set `LOOM_WIDTH`.',
      'main.go',
      'var w = os.Getenv("LOOM_WIDTH")',
      'LOOM_WIDTH was read in main.go, and nothing reads it now.',
    ],
    [
      'Set `LOOM_WIDTH`.',
      'conf.py',
      'class S(BaseSettings):\n    model_config = dict(env_prefix="LOOM_")\n    width: int = 3',
      'LOOM_WIDTH was read in conf.py, and nothing reads it now.',
    ],
    [
      'Pass `--row-count`.',
      'src/main.rs',
      'struct Args {\n    #[arg(long)]\n    row_count: u8,\n}',
      '--row-count was a flag in src/main.rs, and is gone.',
    ],
    [
      'Pass `--row-count`.',
      'src/cli.js',
      "export const table = {\n  rowCount: { description: 'Rows' },\n}",
      '--row-count was a flag in src/cli.js, and is gone.',
    ],
    [
      'Run `loom unravel`.',
      'cmd/loom/a.go',
      'var c = &cobra.Command{\n\tUse: "unravel",\n}',
      'unravel was a subcommand in cmd/loom/a.go, and is gone.',
    ],
    ['Use `ShuttleBox`.', 'src/Box.kt', 'class ShuttleBox {}', 'ShuttleBox was a type in src/Box.kt, and is gone.'],
    [
      'Call `WindBobbin`.',
      'src/Box.cs',
      'class Box\n{\n    public void WindBobbin() {}\n}',
      'WindBobbin was a function in src/Box.cs, and is gone.',
    ],
    [
      'Call `wind_bobbin`.',
      'lib/box.rb',
      'def wind_bobbin\nend',
      'wind_bobbin was a function in lib/box.rb, and is gone.',
    ],
    [
      'Call `windBobbin()`.',
      'lib/box.dart',
      'void windBobbin() {}',
      'windBobbin was a function in lib/box.dart, and is gone.',
    ],
    [
      'Set `shuttle.tension`.',
      'src/a.ts',
      'interface ShuttleOptions {\n  tension: number\n}',
      'shuttle.tension was a field in src/a.ts, and is gone.',
    ],
    [
      'Ask `curl localhost:80/api/rows`.',
      'app.js',
      "app.get('/api/rows', (req, res) => res.end())",
      '/api/rows was a route in app.js, and is gone.',
    ],
    [
      'Set `row-gap`.',
      'src/conf.rs',
      '#[serde(rename_all = "kebab-case")]\nstruct Conf {\n    row_gap: u8,\n}',
      'row-gap was a field in src/conf.rs, and is gone.',
    ],
    [
      'Set `cloth.row-gap`.',
      'conf.py',
      'gap = config.get("cloth.row-gap")',
      'row-gap was a key in conf.py, and is gone.',
    ],
  ])('%s with %s', async (text, path, code, message) => {
    const sandbox = gitRepository({
      ...readme(text),
      [path]: `${code}\n`,
      'src/shuttle.ts': 'export const shuttle = 1\n',
    })
    expect((await reportOf(sandbox)).summary.claims).toMatchObject({ holds: 1, stale: 0 })
    sandbox.stage({ [path]: '\n' })
    expect(await said(sandbox, { staged: true })).toEqual([`1 ${message}`])
    sandbox.commit()
    expect(await said(sandbox)).toEqual([`1 ${message}`])
  })

  test('names its commit and its successor, whatever leftovers remain', async () => {
    const sandbox = gitRepository({ ...readme('Call `weaveRow()`.'), ...weave, 'test/a.test.js': 'weaveRow()\n' })
    const id = sandbox.commit({
      'src/loom.js': '// Was weaveRow.\nexport function weaveLine(row) {\n  return row\n}\n',
    })
    sandbox.commit({ 'src/other.js': '1\n' })
    expect((await reportOf(sandbox)).findings).toMatchObject([
      {
        message: 'weaveRow was a function in src/loom.js, and is gone. Did weaveLine take its place?',
        cause: { path: 'src/loom.js', line: 2 },
        brokenBy: { id },
      },
    ])
  })

  test('is blamed on its removal, and not on a move before that', async () => {
    const sandbox = gitRepository(
      { ...readme('Call `weaveRow()`.'), ...weave },
      { ...noWeave, 'src/rows.js': weave['src/loom.js'] },
    )
    const id = sandbox.commit({ 'src/rows.js': null })
    expect((await reportOf(sandbox)).findings).toMatchObject([
      { message: expect.stringContaining('in src/rows.js'), brokenBy: { id } },
    ])
  })

  test('in a list that was written after it had gone', async () => {
    const kept = ['warpCount', 'weftCount', 'reedWidth']
    const sandbox = gitRepository(
      options(...kept, 'heddleCount'),
      options(...kept),
      readme(list(...kept, 'heddleCount')),
    )
    expect(await said(sandbox)).toEqual(['4 heddleCount was a field in src/options.ts, and is gone.'])
  })

  test('as a subcommand that is a file', async () => {
    const start = { ...readme('Run `loom unravel`.'), 'bin/loom': 'exec "loom-$1"\n', 'libexec/loom-unravel': 'true\n' }
    expect(await said(gitRepository(start, { 'libexec/loom-unravel': null }))).toEqual([
      '1 unravel was a subcommand in libexec/loom-unravel, and is gone.',
    ])
  })

  test('in a list of files', async () => {
    const names = ['twill', 'satin', 'plain', 'basket']
    const files = Object.fromEntries(names.map((name) => [`patterns/${name}.md`, 'x\n']))
    const sandbox = gitRepository({ ...readme(list(...names)), ...files }, { 'patterns/satin.md': null })
    expect(await said(sandbox)).toEqual(['2 satin was defined in patterns/satin.md, and is gone.'])
  })

  test('is not judged with symbols: false', async () => {
    const config = { 'stilltrue.config.yaml': 'rules:\n  citation-stale: [warn, { symbols: false }]\n' }
    const start = {
      ...readme('Call `weaveRow()` with `retryTimeuot`.'),
      ...weave,
      ...options('retryTimeout'),
      ...config,
    }
    expect(await reportOf(gitRepository(start, noWeave))).toMatchObject({
      findings: [],
      summary: { claims: { stale: 0 } },
    })
  })

  test('is found by a cached run too, and no more once it is back', async () => {
    const sandbox = gitRepository({ ...readme('Call `weaveRow()`.'), ...weave })
    expect(await said(sandbox, { cache: true })).toEqual([])
    expect(await said(sandbox.write(noWeave), { cache: true })).toHaveLength(1)
    expect(await said(sandbox.write({ 'src/new.js': weave['src/loom.js'] }), { cache: true })).toEqual([])
  })
})

describe('nothing is said', () => {
  const call = readme('Call `weaveRow()`.')
  const key = { 'conf.go': 'type C struct {\n\tA int `yaml:"wool_dye_configs"`\n}\n' }
  const flag = { ...readme('Pass `--row-count`.'), 'src/main.js': "program.option('--row-count <n>')\n" }

  test.each<[string, Files, Files]>([
    [
      'a new dependency may have it',
      { ...call, ...weave, ...manifest() },
      { ...noWeave, ...manifest({ dependencies: { rows: '^2.0.0' } }) },
    ],
    [
      'its package left as a whole',
      { ...call, 'rows/a.js': weave['src/loom.js'], 'rows/package.json': '{ "name": "rows" }' },
      { 'rows/a.js': null, 'rows/package.json': null },
    ],
    ['tests still call it', { ...call, ...weave, 'test/a.test.js': 'weaveRow(1)\nweaveRow(2)\n' }, noWeave],
    [
      'settings in tests still have it',
      { ...readme('Set `wool_dye_configs`.'), ...key, 'testdata/a.yml': 'wool_dye_configs: []\n' },
      { 'conf.go': '\n' },
    ],
    [
      'it is built from parts',
      { ...readme('Set `wool_dye_configs`.'), ...key },
      { 'conf.go': 'var kind = "wool"\nvar key = kind + "_dye_configs"\n' },
    ],
    [
      'a flag moved into a table',
      flag,
      { 'src/main.js': 'declare(table)\n', 'src/table.js': 'export const table = [row("rowCount", 1)]\n' },
    ],
    ['the sentence is about another project', { ...readme('In Spindle, you call `weaveRow()`.'), ...weave }, noWeave],
    ['the sentence is about an older release', { ...readme('Before v2.1, call `weaveRow()`.'), ...weave }, noWeave],
    [
      'a notice says that it is gone',
      { ...readme('# Rows\n\n> Removed in 2.0.\n\nCall `weaveRow()`.'), ...weave },
      noWeave,
    ],
    ['the manual is of one release', { 'docs/v1/rows.md': 'Call `weaveRow()`.\n', ...weave }, noWeave],
    [
      "only the build had an example's name",
      { ...readme(fenced('js', 'weaveRow()')), 'scripts/a.js': weave['src/loom.js'] },
      { 'scripts/a.js': null },
    ],
    [
      'a short field of an example matched by chance',
      { ...readme(fenced('js', 'reply({ statusText: 1, otherThing: 2 })')), ...options('statusText') },
      options(),
    ],
    [
      'the document now holds the file that read it',
      { ...readme(fenced('yaml', 'url: ${LOOM_HOST}')), 'compose.yml': 'url: ${LOOM_HOST}\n' },
      { 'compose.yml': null },
    ],
    [
      'an example declares the flag',
      { ...flag, ...readme(fenced('js', "cli.option('--row-count')") + '\n\nThen pass `--row-count`.') },
      { 'src/main.js': null },
    ],
    [
      'an example declares it',
      { ...readme(fenced('js', 'function weaveRow() {}') + '\n\nThen call `weaveRow()`.'), ...weave },
      noWeave,
    ],
    [
      'a script read the variable of a tool',
      { ...readme('Set `SPINDLE_HOME`.'), 'ci/a.sh': 'ls $SPINDLE_HOME\n' },
      { 'ci/a.sh': null },
    ],
    [
      'only a script had a bare flag',
      { ...readme('Pass `--row-count`.'), 'scripts/a.js': flag['src/main.js'] },
      { 'scripts/a.js': null },
    ],
    [
      'its file is gone, and a config still lists it with the others',
      {
        ...readme(list('twill', 'satin', 'plain', 'basket')),
        ...Object.fromEntries(['twill', 'satin', 'plain', 'basket'].map((name) => [`patterns/${name}.md`, 'x\n'])),
        'weaves.toml': ['twill', 'satin', 'plain', 'basket'].map((name) => `[[weave]]\nname = "${name}"\n`).join(''),
      },
      { 'patterns/satin.md': null },
    ],
    [
      'the document gives it to another package',
      { ...readme('The [rows](https://example.com) library has `weaveRow()`.\n\nCall `weaveRow()` twice.'), ...weave },
      noWeave,
    ],
    ['the file is the manual of one release', { 'MANUAL-v4.md': 'Call `weaveRow()`.\n', ...weave }, noWeave],
    [
      'only generated bindings to the system had it',
      {
        ...readme('Open an `AF_LOOM` socket.'),
        'src/sys.rs': '/* automatically generated by rust-bindgen */\npub const AF_LOOM: u32 = 40;\n',
      },
      { 'src/sys.rs': null },
    ],
    ['it was only ever borrowed', { ...call, 'src/loom.js': "import { weaveRow } from 'rows'\nweaveRow()\n" }, noWeave],
  ])('if %s', async (_, start, change) => {
    expect(await said(gitRepository(start, change))).toEqual([])
  })

  test('if the commit says that it went to another repository', async () => {
    const sandbox = gitRepository({ ...call, ...weave })
    sandbox.commit(noWeave, 'Move weaving to its own repository')
    expect(await said(sandbox)).toEqual([])
  })

  test('but a new version of the package, or a new tool for development, hides nothing', async () => {
    const changed = manifest({ version: '2.0.0', devDependencies: { lint: '^2.0.0' } })
    expect(await said(gitRepository({ ...call, ...weave, ...manifest() }, { ...noWeave, ...changed }))).toHaveLength(1)
  })
})

describe('a slip', () => {
  const code = options('retryTimeout', 'ignoredPaths', 'warpCount')

  test('is reported with the real name and its line', async () => {
    expect((await reportOf(gitRepository({ ...readme('Set `retryTimeuot`.'), ...code }))).findings).toMatchObject([
      {
        rule: 'citation-broken',
        message: 'Nothing defines retryTimeuot. Did you mean retryTimeout, in src/options.ts?',
        cause: { path: 'src/options.ts', line: 2 },
      },
    ])
  })

  test('of number counts in a reference list only', async () => {
    expect(await said(gitRepository({ ...readme('Name it `ignoredPath`.'), ...code }))).toEqual([])
    expect(await said(gitRepository({ ...readme(list('retryTimeout', 'ignoredPath', 'warpCount')), ...code }))).toEqual(
      ['2 Nothing defines ignoredPath. Did you mean ignoredPaths, in src/options.ts?'],
    )
  })
})

test('a member is no longer reported once nothing names its owner, cache or not', async () => {
  const sandbox = gitRepository({ ...readme('Set `loom.slack` first.'), ...options('slack', 'width') })
  sandbox.commit(options('width'))
  expect(await findingsOf(sandbox, 'citation-stale', { cache: true })).toHaveLength(1)
  sandbox.write({ 'src/options.ts': 'export interface Options {\n  width?: number\n}\n' })
  for (const cache of [false, true])
    expect(await findingsOf(sandbox, 'citation-stale', { cache }), `cache: ${cache}`).toEqual([])
})

test('a file that has only pieces of an owner does not name it', async () => {
  const sandbox = gitRepository({
    ...readme('Set `shuttle.slack` first.'),
    'src/a.ts': 'class Shuttle {\n  slack = 1\n}\n',
  })
  sandbox.commit({ 'src/a.ts': 'class Beam {}\n', 'src/b.ts': 'const words = [shutt, huttl, uttle]\n' })
  expect(await findingsOf(sandbox, 'citation-stale')).toEqual([])
  sandbox.commit({ 'src/b.ts': 'const words = [SHUTTLES]\n' })
  expect(await findingsOf(sandbox, 'citation-stale')).toHaveLength(1)
})
