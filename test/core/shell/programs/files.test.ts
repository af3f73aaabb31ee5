import { describe, expect, test } from 'vitest'
import { PROJECT, shellWith } from '../shell.js'

const FILES = {
  ...PROJECT,
  'copy.md': PROJECT['README.md'].replaceAll('\n', '\r\n'),
  'lib/link': { link: 'routes.ts' },
}

const PRINTS: Record<string, Record<string, string[]>> = {
  cat: {
    'cat lib/legacy/tolls.js .editorconfig': ['var TOLL = 3root = true'],
    'cat -n .editorconfig': ['     1\troot = true'],
  },
  cut: { "cut -d' ' -f1,3 .editorconfig": ['root true'] },
  diff: {
    'diff README.md copy.md && echo same': ['same'],
    'diff -q README.md package.json': ['Files README.md and package.json differ'],
    'cmp -s README.md package.json || echo differ': ['differ'],
  },
  echo: {
    'echo -n a; echo -e "b\\tc"': ['ab\tc'],
    "printf '%-3s|%2d\\n' a 1 b 2": ['a  | 1', 'b  | 2'],
    'cd lib; pwd': ['lib'],
  },
  find: { 'find lib -name legacy -prune -o -type f -print': ['lib/fares.ts', 'lib/routes.ts'] },
  head: {
    'head -1 README.md .editorconfig': ['==> README.md <==', '# Ferry', '', '==> .editorconfig <==', 'root = true'],
    'tail -n +3 README.md': ['Sails hourly.'],
  },
  jq: {
    'jq .name package.json': ['"ferry"'],
    "jq -r '.scripts.test, .files[-1], .none.deeper' package.json": ['vitest', 'docs', 'null'],
    'jq .files package.json': ['[', '  "dist",', '  "docs"', ']'],
    "jq -c '.scripts | keys' package.json": ['["build","test"]'],
    'jq -r \'.["scripts"][]\' package.json': ['vitest', 'tsc'],
    "cat package.json | jq '.files | length'": ['2'],
    'jq -e .constructor package.json || echo absent': ['null', 'absent'],
  },
  ls: {
    'ls -l lib': [
      'total',
      '-rw-r--r-- fares.ts',
      'drwxr-xr-x legacy',
      'lrwxrwxrwx link -> routes.ts',
      '-rw-r--r-- routes.ts',
    ],
    'ls -la lib | tail -n +2 | wc -l': ['6'],
    'ls lib/**/*.?s': ['lib/fares.ts', 'lib/legacy/tolls.js', 'lib/routes.ts'],
  },
  sed: {
    "sed -n '/function/,/^}/p' lib/fares.ts | wc -l": ['3'],
    "sed -n 's/.*ADULT = \\([0-9]*\\)/\\1/p' lib/fares.ts": ['12'],
    "sed -n '$=' README.md": ['3'],
  },
  sort: { "printf 'v1.10\\nv1.9\\nv1.9\\n' | sort -V | uniq -c": ['      2 v1.9', '      1 v1.10'] },
  test: {
    '[ -L lib/link ] && test -f lib/link && test 2 -gt 1 && echo yes': ['yes'],
    'test -d README.md || echo no': ['no'],
  },
  tr: { 'tr a-z A-Z < .editorconfig': ['ROOT = TRUE'] },
  wc: { 'wc -l README.md .editorconfig': [' 3 README.md', ' 1 .editorconfig', ' 4 total'] },
}

describe.for(Object.entries(PRINTS))('%s', ([, cases]) => {
  test.for(Object.entries(cases))('%s', async ([command, lines]) => {
    expect(await (await shellWith(FILES)).printed(command)).toEqual(lines)
  })
})

test.for([
  ['ls -l | grep rwx', 'ls -l prints owners and times'],
  ['ls -l | head -3 | cut -c1', 'ls -l prints owners and times'],
  ['ls -t', 'ls -t is not supported'],
  ['pwd | wc -c', 'where the repository is checked out'],
  ['find . -mtime -1', 'find -mtime is not supported'],
  ['tail -f README.md', 'tail -f is not supported'],
  ["sed -n 'N;p' README.md", 'the sed script N;p is not supported'],
  ["jq 'map(.a)' package.json", 'the jq filter map(.a) is not supported'],
  ['jq . README.md', 'README.md is not one JSON value'],
  ['echo \'{"2":0,"1":0}\' | jq .', 'numbers for keys'],
  ['diff README.md package.json', 'only diff -q'],
  ['test -f a -o -f b', 'not supported'],
])('%s is unchecked', async ([command, reason]) => {
  expect(await (await shellWith(FILES)).reasonFor(command)).toContain(reason)
})

test('a count stays a count when it is trimmed', async () => {
  const { first } = await shellWith(FILES)
  expect((await first("wc -l README.md | cut -d' ' -f1 | tr -d ' '")).lines).toMatchObject([
    { content: '3', role: 'count' },
  ])
})

test('test notes a path that is gone, unless it asks for just that', async () => {
  const { first } = await shellWith(FILES)
  expect(await first('[ -f gone ]')).toMatchObject({ programs: ['test'], exitCode: 1, missing: [{ name: 'gone' }] })
  expect(await first('test ! -e gone')).toMatchObject({ exitCode: 0, missing: [] })
})

test('corners in which the GNU tools surprise', async () => {
  const { printed, reasonFor } = await shellWith({ one: 'a', 'real/inner': '', mirror: { link: 'real' } })
  expect(await printed("sed 's/.//' one")).toEqual([])
  expect(await printed('ls -F -p mirror')).toEqual(['inner'])
  expect(await reasonFor('tail -n0 gone one')).toContain('not supported')
})
