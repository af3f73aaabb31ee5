import { describe, expect, test } from 'vitest'
import { isSame, readingsOfCode, readingsOfText } from '../../../core/claims/value/literals.js'
import { keyOf, settingsIn, settingsNamed } from '../../../core/claims/value/settings.js'
import { Source } from '../../../core/languages/source.js'
import { findingsOf } from '../../support/cli.js'
import { fenced, holding, linesAfter, replaced, saidAfter } from '../../support/drift.js'
import { gitRepository } from '../../support/sandbox.js'

const RULE = 'claim-value'
const DEFAULTS = { 'src/kiln.js': 'export const defaults = {\n  maxHeat: 900,\n}\n' }
const CONSTANT = { 'src/kiln.js': 'export const MAX_HEAT = 900\n' }
const hotter = (readme, files) => linesAfter(RULE, readme, files, replaced(files, '900', '1200'))

describe('what code sets', () => {
  test.each([
    ['a.ts', 'export const MAX_HEAT: number = 900'],
    ['a.ts', 'export const DEFAULT_MAX_HEAT = 9 * 100'],
    ['a.ts', 'const { maxHeat = 900 } = options'],
    ['a.ts', 'this.heat = options.maxHeat ?? 900'],
    ['a.ts', "const heat = Number(process.env['MAX_HEAT'] || '900')"],
    ['a.ts', "program.option('-m, --max-heat <n>', 'How hot, at most', 900)"],
    ['a.ts', "const flags = {\n  maxHeat: {\n    type: 'number',\n    default: 900,\n  },\n}"],
    ['a.js', 'const TOP_HEAT = 900\nconst kiln = {\n  maxHeat: TOP_HEAT,\n}'],
    ['a.py', 'def fire(batch, max_heat: int = 900):'],
    ['a.py', 'heat = int(os.getenv("MAX_HEAT", "900"))'],
    ['a.py', 'class Kiln:\n    max_heat: int = Field(default=900, ge=0)'],
    ['a.py', 'parser.add_argument(\n    "-m",\n    "--max-heat",\n    type=int,\n    default=900,\n)'],
    ['a.go', 'flags.IntVarP(&heat, "max-heat", "m", 900, "how hot")'],
    ['a.go', 'app.Flag("max-heat", "How hot.").\n\tDefault("900").IntVar(&heat)'],
    ['a.rs', 'pub const MAX_HEAT: u32 = 900_u32;'],
    ['a.rs', 'struct Args {\n    #[arg(long, default_value_t = 900)]\n    max_heat: u32,\n}'],
    ['A.java', 'private static final long MAX_HEAT = 900L;'],
    ['A.cs', 'public int MaxHeat { get; set; } = 900;'],
    ['a.rb', 'heat = ENV.fetch("MAX_HEAT", 900)'],
    ['a.sh', 'exec kiln --heat "${MAX_HEAT:-900}"'],
    ['values.yaml', 'kiln:\n  maxHeat: 900 # degrees'],
  ])('%s: %s', (path, code) => {
    const own = settingsNamed(new Source(path, code), keyOf('max-heat'))
    expect([...new Set(own.map(({ readings }) => readings?.[0]))]).toEqual(['900'])
  })

  test.each([
    '// const maxHeat = 900',
    'if (maxHeat === 900) stop()',
    'const maxHeat = 900 + margin',
    'const maxHeat = 900\n  * scale',
    'const maxHeat = null',
  ])('not %s', (code) => {
    expect(settingsIn('a.js', code)).toEqual([])
  })

  test.each([
    ['30s', '30_000', true],
    ['30 seconds', '30 * time.Second', true],
    ['2m', 'Duration::from_secs(120)', true],
    ['30000', 'SECONDS.toMillis(30)', true],
    ['64 KB', '64 * 1024', true],
    ['1MiB', '1 << 20', true],
    ['10,000', '1e4', true],
    ['True', 'true', true],
    ['"fast"', "'fast'.freeze", true],
    ["['a', 'b']", '["b", "a",]', true],
    ['30s', '60 * time.Second', false],
    ["['a']", '["a", "b"]', false],
  ])('%s against %s is %s', (stated, code, expected) => {
    expect(isSame(readingsOfText(stated), readingsOfCode(code))).toBe(expected)
  })
})

describe('what a document states', () => {
  test.each([
    ['`maxHeat` defaults to `900`.', 1],
    ['- `--max-heat <n>`: how hot it gets (default: 900)', 1],
    ['### `kiln.maxHeat`\n\n- **Type:** `number`\n- **Default:** `900`', 4],
    ['`maxHeat`: how hot it gets.\n\n_Default: 900_', 3],
    ['| Option | Default |\n|---|---|\n| `vent` | 1 |\n| max_heat | `900` |', 4],
    ['`maxHeat` is 900 by default.', 1],
    [fenced('text', '  -m, --max-heat int   how hot (default 900)'), 2],
    [fenced('js', 'fire({\n  maxHeat: 900, // default\n})'), 3],
    [fenced('yaml', '# How hot it gets.\n# Default: 900.\nmax_heat: 700'), 3],
    [`These are the defaults:\n\n${fenced('yaml', 'vent: 1\nmaxHeat: 900')}`, 5],
  ])('a default: %s', async (readme, line) => {
    expect(await hotter(readme, DEFAULTS)).toEqual([line])
  })

  test.each(['The cap is `MAX_HEAT = 900`.', 'It stops at `MAX_HEAT` (900).', 'It stops at 900 degrees (`MAX_HEAT`).'])(
    'a constant: %s',
    async (readme) => {
      expect(await hotter(readme, CONSTANT)).toEqual([1])
    },
  )

  test.each([
    'For stoneware, set `MAX_HEAT = 900`.',
    '`MAX_HEAT` previously defaulted to 900.',
    'On 2026-01-01, `MAX_HEAT` is 900.',
    '`MAX_HEAT` defaults to `900` when the lid is open.',
    '`MAX_HEAT` defaults to `700`.',
    fenced('js', 'fire({ maxHeat: 900 })'),
  ])('nothing that changed: %s', async (readme) => {
    expect(await hotter(readme, CONSTANT)).toEqual([])
  })

  test('a port, and a default that is named by its noun', async () => {
    const code = { 'app.py': 'PORT = 5150\nDEFAULT_GLAZE = "celadon"\n' }
    const readme = 'It listens on port 5150.\n\nThe default glaze is `celadon`.'
    expect(await saidAfter(RULE, readme, code, { 'app.py': 'PORT = 6160\nDEFAULT_GLAZE = "shino"\n' })).toEqual([
      '1 This says port defaults to 5150, but app.py now has 6160. It had 5150 when this was written.',
      '3 This says DEFAULT_GLAZE is celadon, but app.py now has "shino". It had "celadon" when this was written.',
    ])
  })
})

describe('judging', () => {
  const README = { 'README.md': '`maxHeat` defaults to `900`.\n' }

  test('one that holds is counted', async () => {
    expect(await holding({ 'README.md': 'The default heat is 900.\n', 'a.js': 'const DEFAULT_HEAT = 900\n' })).toBe(1)
  })

  test('names the first commit that changed it, and the line of a constant in another file', async () => {
    const limits = (heat) => ({ 'src/limits.js': `// Degrees.\nexport const TOP_HEAT = ${heat}\n` })
    const kiln = { 'src/kiln.js': 'export const defaults = {\n  maxHeat: TOP_HEAT,\n}\n' }
    const sandbox = gitRepository({ ...README, ...kiln, ...limits(900) }, limits(1000), limits(1200))
    const [finding, ...others] = await findingsOf(sandbox, RULE)
    expect(others).toEqual([])
    expect(finding).toMatchObject({ column: 24, endColumn: 27, cause: { path: 'src/limits.js', line: 2 } })
    expect(finding.brokenBy.id).toBe(sandbox.commits[1])
    expect(finding.fix).toBeUndefined()
  })

  test('under --staged and --since, only with the change that did it', async () => {
    const sandbox = gitRepository({ ...README, ...DEFAULTS }).stage(replaced(DEFAULTS, '900', '1200'))
    expect(await findingsOf(sandbox, RULE, { staged: true })).toMatchObject([{ brokenBy: 'uncommitted' }])
    sandbox.commit()
    sandbox.commit(replaced(DEFAULTS, '900', '1300'))
    expect(await findingsOf(sandbox, RULE, { since: 'HEAD~2' })).toHaveLength(1)
    expect(await findingsOf(sandbox, RULE, { since: 'HEAD~1' })).toEqual([])
  })

  test('follows a file to another folder, saved with CRLF and a byte order mark', async () => {
    const moved = { 'src/kiln.js': null, 'lib/kiln.js': '\ufeffexport const defaults = {\r\n  maxHeat: 1200,\r\n}\r\n' }
    expect(await linesAfter(RULE, README['README.md'], DEFAULTS, moved)).toEqual([1])
  })

  test('a switch among many that are written alike is followed by its name', async () => {
    const entry = (name) => `### ${name}\n\n- Default: \`true\`\n\n`
    const code = (isVented) => ({ 'a.js': `const defaults = {\n  lidLock: true,\n  autoVent: ${isVented},\n}\n` })
    const sandbox = gitRepository({ 'README.md': entry('autoVent'), ...code(true) }, code(false), {
      'README.md': entry('lidLock') + entry('autoVent'),
    })
    expect((await findingsOf(sandbox, RULE)).map(({ line }) => line)).toEqual([7])
  })

  test('a line that moved to another document after the change', async () => {
    const sandbox = gitRepository({ ...README, ...DEFAULTS }, replaced(DEFAULTS, '900', '1200'), {
      'README.md': '# Kiln\n',
      'docs/options.md': `# Options\n\nAll of them are set in the config file, and none has to be.\n\n${README['README.md']}`,
    })
    expect(await findingsOf(sandbox, RULE)).toMatchObject([
      { path: 'docs/options.md', brokenBy: { id: sandbox.commits[1] } },
    ])
  })

  test('a caller that passes the old value does not hide the new default', async () => {
    const caller = { 'src/bisque.js': 'fire({\n  maxHeat: 900,\n})\n' }
    expect(
      await linesAfter(RULE, README['README.md'], { ...DEFAULTS, ...caller }, replaced(DEFAULTS, '900', '1200')),
    ).toEqual([1])
  })

  test.each([
    ['is now computed', { 'src/kiln.js': 'export const defaults = {\n  maxHeat: heatOf(cone),\n}\n' }],
    ['moved, and left a namesake', { 'src/kiln.js': 'const raku = {\n  maxHeat: 1000,\n}\n' }],
    ['is spelt in another way', { 'src/kiln.js': 'export const defaults = {\n  maxHeat: 9 * 100,\n}\n' }],
  ])('says nothing if the value %s', async (_, after) => {
    expect(await linesAfter(RULE, README['README.md'], DEFAULTS, after)).toEqual([])
  })

  test.each(['test/kiln.test.js', 'examples/raku.js', 'evals/run.json'])('%s is no evidence', async (path) => {
    expect(await hotter(README['README.md'], { [path]: '{\n  "maxHeat": 900\n}\n' })).toEqual([])
  })
})

describe('counts', () => {
  const tools = (...names) => Object.fromEntries(names.map((name) => [`src/tools/${name}.js`, `// ${name}\n`]))
  const THREE = tools('throw', 'trim', 'fire', 'index')

  test.each(['There are three tools in `src/tools/`.', '- `src/tools/` (3 files)', '`src/tools/` holds 3 modules.'])(
    '%s',
    async (readme) => {
      const [said, ...others] = await saidAfter(RULE, readme, THREE, tools('glaze', 'pack'))
      expect([said, others]).toEqual([expect.stringMatching(/^1 This says 3 \w+, but src\/tools now has 5\./), []])
    },
  )

  test.each([
    'There are about three tools in `src/tools/`.',
    'There are three bugs in `src/tools/`.',
    'The first three files in `src/tools/` matter.',
    'There are nine tools in `src/tools/`.',
  ])('not: %s', async (readme) => {
    expect(await linesAfter(RULE, readme, THREE, tools('glaze', 'pack'))).toEqual([])
  })

  test('the length of a file, once it is well off', async () => {
    const file = (length) => ({ 'src/kiln.js': 'fire()\n'.repeat(length) })
    const readme = 'Start with `src/kiln.js` (100 lines).'
    expect(await linesAfter(RULE, readme, file(100), file(110))).toEqual([])
    expect(await linesAfter(RULE, readme, file(100), file(140))).toEqual([1])
  })
})

test('another spelling with the old value does not hide that the constant itself changed', async () => {
  const other = { 'src/glaze.js': 'export const maxHeat = 900\n' }
  const readme = '`MAX_HEAT` defaults to 900.'
  expect(await linesAfter(RULE, readme, { ...CONSTANT, ...other }, replaced(CONSTANT, '900', '1200'))).toEqual([1])
  expect(await linesAfter(RULE, readme, { ...CONSTANT, ...other }, replaced(other, '900', '1200'))).toEqual([])
})

test('a file gives the same settings however many names it has been asked for', () => {
  const code =
    "const DEFAULT_MAX_HEAT = 900\nconst max_heat_default = 800\nconst kiln = { 'max-heat': 700, maxHeats: 1 }\n"
  const source = new Source('a.js', code)
  const answers = Array.from({ length: 30 }, () => settingsNamed(source, 'maxheat').map(({ text }) => text))
  expect(answers).toEqual(Array(30).fill(['900', '800', '700']))
})

test.each(['self.__max_heat', 'self.max_heat_'])(
  '%s, which keeps the old value, does not hide a new default',
  async (copy) => {
    const files = { 'config.py': 'MAX_HEAT = 900\n', 'oven.py': `def start(self):\n    ${copy} = 900\n` }
    expect(await linesAfter(RULE, '`max_heat` defaults to 900.', files, { 'config.py': 'MAX_HEAT = 1200\n' })).toEqual([
      1,
    ])
    expect(settingsNamed(new Source('oven.py', files['oven.py']), 'maxheat')).toEqual([])
  },
)

test('a setting that too many files named is judged once some of them no longer do, cache or not', async () => {
  const users = Array.from({ length: 150 }, (_, index) => [`src/oven${index}.js`, 'fire(kiln.maxHeat)\n'])
  const sandbox = gitRepository({
    'README.md': '`maxHeat` defaults to 900.\n',
    ...DEFAULTS,
    ...Object.fromEntries(users),
  })
  sandbox.commit(replaced(DEFAULTS, '900', '1200'))
  expect(await findingsOf(sandbox, RULE, { cache: true })).toEqual([])
  sandbox.stage({ 'src/oven7.js': 'fire()\n' })
  for (const options of [{ cache: true }, { cache: true, staged: true }, { cache: false }])
    expect(await findingsOf(sandbox, RULE, options), JSON.stringify(options)).toHaveLength(1)
})
