import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Content } from '../../../core/repo/content.js'
import { outlineCommand } from '../../../core/shell/outline.js'
import { compilePattern } from '../../../core/shell/patterns/pattern.js'
import { plainCommands } from '../../../core/shell/plain-command.js'
import { PROGRAMS } from '../../../core/shell/programs/index.js'
import { Refusal } from '../../../core/shell/refusal.js'
import { Session } from '../../../core/shell/stage.js'
import { unescapeTableCell } from '../../../core/shell/table-cell.js'
import { INITIAL_STATE } from '../../../core/shell/types.js'
import { FUZZ_TIMEOUT, fuzzOptions } from '../../support/fuzz.js'
import { plainFolder } from '../../support/sandbox.js'
import { PROJECT, shellWith } from './shell.js'

const soup = (pieces: string[], maxLength: number) =>
  fc
    .array(
      fc.oneof({ weight: 12, arbitrary: fc.constantFrom(...pieces) }, fc.string({ unit: 'binary', maxLength: 2 })),
      { maxLength, size: 'max' },
    )
    .map((all) => all.join(''))

const REGEX = [
  ...'ab1 .*+?^$|(){}[]\\-,:é😀',
  '\\(',
  '\\)',
  '\\|',
  '\\{2\\}',
  '{1,2}',
  '[:alpha:]',
  '[^',
  '\\b',
  '\\<',
  '\\>',
  '\\w',
  '\\K',
  '\\1',
  '(?:',
  '(?=',
]
const SHELL = [
  ...'     \'"`\\$*?[]{}()<>|&;#=~!,\n',
  '&&',
  '$(',
  '${',
  '<<',
  '2>&1',
  'A=',
  '$A',
  'cd ',
  'if ',
  'for ',
  '..',
  'lib',
  'ls ',
  'grep ',
]
const WORDS = [
  '-n',
  '-e',
  '-r',
  '-c',
  '-o',
  '-d',
  '-f1',
  '-k2',
  '-3',
  '--',
  '-',
  '-name',
  '!',
  'lib',
  'lib/*',
  'README.md',
  'package.json',
  '.files[]',
  '1,2p',
  's/a/\\1/',
  "''",
  '|',
]

const command = fc.oneof(
  soup(SHELL, 14),
  fc
    .tuple(
      fc.constantFrom(...Object.keys(PROGRAMS), 'git log', 'git grep', 'cat README.md | tr'),
      fc.array(
        fc.oneof(
          { weight: 4, arbitrary: fc.constantFrom(...WORDS) },
          soup(SHELL, 3),
          soup([...REGEX, '/', 's', 'p'], 8).map((text) => `'${text}'`),
        ),
        { maxLength: 5 },
      ),
    )
    .map(([program, words]) => [program, ...words].join(' ')),
)

test('no command makes the parser or a program fail', { timeout: FUZZ_TIMEOUT }, async () => {
  const { run } = await shellWith(PROJECT)
  const property = fc.asyncProperty(command, async (text) => {
    const { operands } = outlineCommand(text, INITIAL_STATE)
    const { pipelines } = await run(text)
    expect(JSON.stringify(pipelines)).not.toContain('evaluating it failed')
    for (const operand of operands) {
      expect(text.slice(operand.start, operand.end)).toBe(operand.text)
      expect(operand.pipeline ?? -1).toBeLessThan(pipelines.length)
    }
    expect(unescapeTableCell(text).replaceAll('\\', '')).toBe(text.replaceAll('\\', ''))
    expect(plainCommands(text, INITIAL_STATE) ?? []).not.toContainEqual([])
  })
  await fc.assert(property, fuzzOptions(1000))
})

test('a pattern is refused or matched, and the prefilter never hides a match', { timeout: FUZZ_TIMEOUT }, async () => {
  const session = new Session(await (await plainFolder().open()).worktree(), [])
  const options = fc.record({
    dialect: fc.constantFrom('basic', 'extended', 'fixed', 'perl', 'ripgrep'),
    ignoresCase: fc.boolean(),
    fills: fc.constantFrom(undefined, 'word', 'line'),
  })
  const property = fc.asyncProperty(
    soup(REGEX, 7),
    options,
    fc.string({ unit: fc.constantFrom(...'aAb1 .é😀') }),
    async (source, settings, line) => {
      try {
        const pattern = await compilePattern([source], settings)
        const isMatch = [...pattern.matches(line, session)].length > 0
        expect(pattern.test(line, session)).toBe(isMatch)
        if (isMatch) expect(pattern.mayMatch(Content.of(Buffer.from(line)))).toBe(true)
      } catch (error) {
        if (!(error instanceof Refusal) || error.message.includes('too complex')) throw error
      }
    },
  )
  await fc.assert(property, { ...fuzzOptions(1000), examples: [['\\K\\K', { dialect: 'perl' }, '']] })
})
