import { chmodSync } from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { changesBetweenTips } from '../../../core/repo/commits-between.js'
import { gitRepository } from '../../support/sandbox.js'

const between = async (sandbox, older, newer) =>
  (await changesBetweenTips(await sandbox.open(), older, newer))?.toSorted((a, b) => (a.path < b.path ? -1 : 1))
const told = (changes) => changes.map(({ type, path }) => `${type} ${path}`)

test("one new commit, read from its trees, gives what git's log does", async () => {
  const sandbox = gitRepository({ 'a/b/é.txt': '1', 'a/same.txt': '', file: '', 'folder/x': '', link: '', run: '' })
  sandbox.write({ 'a/b/é.txt': '2', file: null, folder: '', link: { link: 'run' } }).write({ 'file/y': '' })
  chmodSync(path.join(sandbox.root, 'run'), 0o755)
  sandbox.git('add', '-A')
  sandbox.git('update-index', '--add', '--cacheinfo', `160000,${sandbox.commits[0]},module`)
  sandbox.git('commit', '-qm', 'Change everything')
  const [first, second] = [sandbox.commits[0], sandbox.git('rev-parse', 'HEAD')]
  const changes = await between(sandbox, [first], [second])
  expect(told(changes)).toEqual([
    'modified a/b/é.txt',
    'deleted file',
    'added file/y',
    'added folder',
    'deleted folder/x',
    'retyped link',
    'retyped run',
  ])
  // Going back is no new commit, so git is asked.
  expect(await between(sandbox, [second], [first])).toEqual(changes)
})

test('the commits that both sides have are left out, whatever the number of tips', async () => {
  const sandbox = gitRepository({ shared: '' })
  const branch = (name) => (sandbox.git('switch', '-qc', name, sandbox.commits[0]), sandbox.commit({ [name]: '' }))
  const [a, b, c] = ['a', 'b', 'c'].map(branch)
  expect(told(await between(sandbox, [a], [b]))).toEqual(['added a', 'added b'])
  expect(told(await between(sandbox, [a, b], [a, c]))).toEqual(['added b', 'added c'])
  expect(told(await between(sandbox, [], [a]))).toEqual(['added a', 'added shared'])
  expect(await between(sandbox, ['1'.repeat(40)], [a])).toBeUndefined()
})
