import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { gitRepository } from '../../support/sandbox.js'
import { PROJECT, shellIn } from './shell.js'

const WRITES_OR_RUNS = {
  'rm -r lib': 'rm is not a program',
  './lib/fares.ts': 'is not a program',
  'constructor lib': 'is not a program',
  'grep x $(touch made)': 'runs a command',
  'grep x "`touch made`"': 'runs a command',
  'cat <(touch made)': 'runs a command',
  'X=$(touch made)': 'runs a command',
  'echo ${X:=$(touch made)}': 'not supported',
  'cat README.md > made': 'writes to made',
  'echo x >> README.md': 'writes to README.md',
  '> made': 'writes to made',
  'ls 2> made': 'writes to made',
  'ls >& made': 'writes to made',
  'cat README.md | tee made': 'tee is not',
  'ls | xargs rm': 'xargs is not',
  'for f in *; do rm $f; done': 'a loop',
  'ls &': 'background',
  "sed -i 's/a/b/' README.md": 'sed -i writes',
  'sed -ni.bak p README.md': 'not supported',
  "sed -n 'w made' README.md": 'writes or runs',
  "sed 's/.*/touch made/e' README.md": 'not supported',
  "sed 's/a/b/w made' README.md": 'not supported',
  'sort -o made README.md': 'sort -o is not',
  'uniq README.md made': 'writes to made',
  'find lib -delete': 'writes or runs',
  'find lib -exec touch made \\;': 'writes or runs',
  'rg --pre touch x': 'rg --pre is not',
  'git log --output=made': 'git log --output is not',
  'git log --outp=made': 'git log --outp is not',
  "git log -S '' --output=made": 'not supported',
  'git show --ext-diff HEAD': 'not supported',
  "git log -1 --format='%G?'": 'not supported',
  'git log -1 --format=signed': 'not supported',
  "git grep -O'touch made' Ferry": 'git grep -O is not',
  'git cat-file --textconv HEAD:README.md': 'not supported',
  "git -c alias.x='!touch made' x": 'git -c is not',
  'GIT_EXTERNAL_DIFF=touch git show HEAD': 'sets GIT_EXTERNAL_DIFF',
  'git tag made': 'makes a tag',
  'git fetch': 'git fetch is not',
  'git constructor': 'is not a git command',
}

test('nothing that writes or runs is evaluated', async () => {
  const sandbox = gitRepository(PROJECT)
  const { reasonFor } = await shellIn(sandbox)
  for (const [command, reason] of Object.entries(WRITES_OR_RUNS))
    expect(await reasonFor(command), command).toContain(reason)
  expect(sandbox.git('status', '--porcelain', '--ignored') + sandbox.git('tag')).toBe('')
})

test('a value never passes for a flag of git', async () => {
  const sandbox = gitRepository(PROJECT)
  const { printed } = await shellIn(sandbox)
  for (const command of [
    'git log --grep --output=made',
    'git log -S --output=made',
    'git log -- --output=made',
    'git grep -e --output=made HEAD',
  ]) {
    expect(await printed(command), command).toEqual([])
  }
  expect(sandbox.git('status', '--porcelain')).toBe('')
})

test('diff drivers from the settings are not started', async () => {
  const sandbox = gitRepository({ '.gitattributes': '*.md diff=doc\n' }, PROJECT)
  for (const key of ['diff.external', 'diff.doc.textconv', 'diff.doc.command'])
    sandbox.git('config', key, 'touch made; cat')
  const { printed } = await shellIn(sandbox)
  for (const command of [
    'git show HEAD',
    'git log -p -SFerry',
    'git diff HEAD~1 HEAD',
    'git show HEAD:README.md',
    'git grep Ferry HEAD',
  ]) {
    expect(await printed(command), command).toContainEqual(expect.stringContaining('# Ferry'))
  }
  expect(sandbox.git('status', '--porcelain')).toBe('')
})

test('ignored files and files outside the repository are never read', async () => {
  const sandbox = gitRepository({
    ...PROJECT,
    '.gitignore': '.env\nbuild/\n*.log\n',
    'lib/out.txt': { link: '../../outside.txt' },
    'lib/up': { link: '../..' },
    'lib/env.txt': { link: '../.env' },
  }).write({ '.env': 'SECRET\n', 'build/a.js': 'SECRET\n', 'run.log': 'SECRET\n' })
  const outside = path.join(sandbox.root, '..', 'outside.txt')
  fs.writeFileSync(outside, 'SECRET\n')
  const { reasonFor, printed } = await shellIn(sandbox)
  for (const command of [
    'cat .env',
    'wc -c < .env',
    'cat lib/env.txt',
    'grep -r S build',
    'cat build/*.js',
    'ls *.log',
    'test -f .env',
    'git grep S -- .env',
    "find . -name '*.log'",
  ]) {
    expect(await reasonFor(command), command).toContain('is ignored by git')
  }
  for (const command of [
    'cat ../outside.txt',
    `cat '${outside}'`,
    'cat lib/out.txt',
    'cat lib/up/*.txt',
    'ls ~',
    'cat .git/config',
    'git -C .. log -1',
    'git diff HEAD HEAD -- ../outside.txt',
    'git check-ignore ../x',
  ]) {
    expect(await reasonFor(command), command).toContain('is outside the repository')
  }
  for (const command of ['grep -R SECRET .', 'rg --hidden SECRET', 'git grep --untracked SECRET'])
    expect(await printed(command), command).toEqual([])
})

test('a submodule is not looked into, and a search that finds nothing beside one says so', async () => {
  const sandbox = gitRepository(PROJECT).write({ 'vendor/kit/a.txt': 'anchor\n' })
  sandbox.git('-C', 'vendor/kit', 'init', '-q')
  const { reasonFor, run } = await shellIn(sandbox)
  for (const command of [
    'cat vendor/kit/a.txt',
    'grep -r anchor vendor/kit',
    'ls vendor/kit',
    'cd vendor/kit && git log -1',
  ]) {
    expect(await reasonFor(command), command).toContain('submodule')
  }
  expect(await run('grep -r anchor vendor')).toMatchObject({ printed: [], incomplete: true })
  expect(await run('grep -rl Ferry .')).toMatchObject({ printed: ['./README.md'], incomplete: false })
})

test('placeholders and unknown variables are not guessed at', async () => {
  const { reasonFor, printed } = await shellIn(gitRepository(PROJECT))
  for (const command of [
    'grep -n <name> README.md',
    'cat lib/<file name>.ts',
    'git show <sha>',
    'grep x …',
    'grep x lib/.../a.ts',
    'ls ...',
    'cat path/to/a.ts',
    'cat lib/{name}.ts',
    'cat adr/NNNN-x.md',
  ]) {
    expect(await reasonFor(command), command).toContain('is a placeholder')
  }
  expect(await reasonFor('grep x $HOME')).toBe('the value of $HOME is not known')
  expect(await reasonFor('A=lib; ls $A{,s}')).toBe('$A{…} is not supported')
  expect(await reasonFor('grep x $constructor')).toBe('the value of $constructor is not known')
  expect(await printed("grep -c '<name> ... …' README.md")).toEqual(['0'])
})
