import fs from 'node:fs'
import { expect, test } from 'vitest'
import { LIMITS, describeLimit, type Limit } from '../../../core/shell/limits.js'
import { GIT_COMMANDS } from '../../../core/shell/programs/git/index.js'
import { PROGRAMS } from '../../../core/shell/programs/index.js'
import { shellWith } from './shell.js'

const FILES = {
  'long.txt': `${'a'.repeat(2 ** 20)}!\n`,
  'many.txt': '\n'.repeat(300_000),
  ...Object.fromEntries(Array.from({ length: 40 }, (_, index) => [`wide/${index}/a`, ''])),
}

test.for<[Limit, string]>([
  ['commandLength', `ls ${'a '.repeat(10_000)}`],
  ['programs', 'ls;'.repeat(201)],
  ['nesting', `${'( '.repeat(51)}ls${' )'.repeat(51)}`],
  ['nesting', `grep -E '${'('.repeat(51)}a${')'.repeat(51)}' long.txt`],
  ['nesting', `grep 'a${'*'.repeat(60)}' long.txt`],
  ['nesting', `ls ${'a/'.repeat(9000)}`],
  ['words', `ls ${'{a,b}'.repeat(40)}`],
  ['words', 'ls {1..999999999}'],
  ['wordLength', `A=${'a'.repeat(9000)}; ls ${'$A'.repeat(12)}`],
  ['globNames', `ls wide/${'*/../'.repeat(5)}x`],
  ['patternLength', `grep ${'a'.repeat(5001)} long.txt`],
  ['repeats', "grep -E 'a{1001}' long.txt"],
  ['patternSteps', "grep -E '(a{1000}){1000}' long.txt"],
  ['work', "grep -E '[ab]{900}' long.txt"],
  ['work', `sed -n '${'p;'.repeat(2000)}' many.txt`],
  ['readMegabytes', `grep -c b ${'long.txt '.repeat(1200)}`],
  ['outputLines', 'cat many.txt many.txt'],
  ['outputLines', 'cat many.txt; cat many.txt'],
  ['outputMegabytes', `cat ${'long.txt '.repeat(70)}`],
])('past the limit on %s, a check is unchecked and the limit is named', async ([limit, command]) => {
  const { reasonFor } = await shellWith(FILES)
  expect(await reasonFor(command)).toBe(`it is past the limit of ${describeLimit(limit)}`)
})

test('patterns and globs that make other engines backtrack are simply answered', async () => {
  const { printed } = await shellWith({ ...FILES, ['a'.repeat(200)]: '' })
  expect(await printed("grep -cE '^(a+)+$' long.txt")).toEqual(['0'])
  expect(await printed(`find . -name '${'*a'.repeat(50)}b'`)).toEqual([])
})

test('links that lead round in a circle end the search', async () => {
  const { printed, reasonFor } = await shellWith({
    'a/x': 'hit\n',
    'a/self': { link: '.' },
    'a/b': { link: '../b' },
    'b/a': { link: '../a' },
    knot: { link: 'knot' },
  })
  expect(await printed('grep -R hit a')).toEqual(['a/x:hit'])
  expect(await reasonFor('cat knot')).toBe('knot is a loop of links')
})

test('the manual states every limit and every program', () => {
  const manual = fs.readFileSync(new URL('../../../docs/commands.md', import.meta.url), 'utf8')
  for (const limit of Object.keys(LIMITS) as Limit[]) expect(manual).toContain(describeLimit(limit))
  for (const name of Object.keys(PROGRAMS)) expect(manual).toContain(`\`${name}\``)
  for (const name of Object.keys(GIT_COMMANDS)) expect(manual).toContain(`\`git ${name}\``)
})
