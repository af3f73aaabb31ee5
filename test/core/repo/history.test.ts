import { withProject } from '../../../commands/open-project.js'
import { writingOf } from '../../../core/claims/trail.js'
import { expect, test } from 'vitest'
import { History } from '../../../core/repo/history.js'
import { whereaboutsOf } from '../../../core/repo/whereabouts.js'
import { gitRepository, plainFolder, type Sandbox } from '../../support/sandbox.js'

const BODY = Array.from({ length: 20 }, (_, line) => `line ${line} of the body\n`).join('')

const textReader = { id: 'text', wants: () => true, read: (_, file) => file.text() }

async function historyOf(sandbox: Sandbox) {
  const repository = await sandbox.open()
  const snapshot = await repository.worktree()
  const history = new History(repository, snapshot)
  const oldestWith = (path: string, word: string) =>
    withProject({ cwd: sandbox.root }, (project) =>
      writingOf(project, textReader, path, (text) => text?.includes(word) ?? false),
    )
  return { history, oldestWith, whereabouts: (path: string) => whereaboutsOf(history, snapshot, path) }
}

test('follows a text back through an edited rename, an uncommitted one and a merge', async () => {
  const repo = gitRepository({ 'a.md': BODY })
  repo.git('switch', '-qc', 'side')
  const written = repo.commit({ 'a.md': `${BODY}claim\n` })
  repo.git('switch', '-q', 'main')
  repo.commit({ 'a.md': `title\n${BODY}` })
  repo.git('merge', '-q', '--no-edit', 'side')
  repo.commit({ 'a.md': null, 'docs/b.md': `new title\n${BODY}claim\n` })
  repo.write({ 'docs/b.md': null, 'docs/c.md': `new title\n${BODY}claim\n` })
  const { oldestWith } = await historyOf(repo)
  expect(await oldestWith('docs/c.md', 'claim')).toMatchObject({ commit: { id: written }, document: 'a.md' })
  expect((await oldestWith('docs/c.md', 'body'))?.commit.id).toBe(repo.commits[0])
  expect((await oldestWith('docs/c.md', 'never')).commit).toBeUndefined()
})

test('says when a shallow clone cuts the answer off', async () => {
  const { oldestWith } = await historyOf(gitRepository({ 'a.md': BODY }, { 'b.md': 'b' }).clone('--depth', '1'))
  expect((await oldestWith('a.md', 'body'))?.isCutOff).toBe(true)
})

test('has empty answers without git and before the first commit', async () => {
  for (const sandbox of [plainFolder({ 'a.md': BODY }), gitRepository().write({ 'a.md': BODY })]) {
    const { oldestWith, whereabouts } = await historyOf(sandbox)
    expect([(await oldestWith('a.md', 'body')).commit, await whereabouts('b.md')]).toEqual([undefined, undefined])
  }
})

test('tells where files and folders went', async () => {
  const repo = gitRepository(
    { 'src/a.ts': BODY, 'src/b.ts': 'b\n', 'gone.ts': 'gone\n', 'local.ts': 'local\n' },
    { src: null, 'lib/a.ts': `${BODY}more\n`, 'lib/b.ts': 'b\n' },
    { 'lib/a.ts': null, 'lib/c.ts': `${BODY}more\n`, 'gone.ts': null },
  ).write({ 'local.ts': null, 'moved.ts': 'local\n' })
  const { whereabouts } = await historyOf(repo)
  expect(await whereabouts('src/a.ts')).toMatchObject({ leftIn: { id: repo.commits[1] }, renamedTo: 'lib/c.ts' })
  expect(await whereabouts('src')).toMatchObject({ renamedTo: 'lib' })
  expect(await whereabouts('gone.ts')).toEqual({
    leftIn: { id: repo.commits[2], subject: 'Change 2', date: '2026-01-03' },
  })
  expect(await whereabouts('local.ts')).toEqual({
    leftIn: 'uncommitted',
    renamedTo: 'moved.ts',
    renames: [{ from: 'local.ts', to: 'moved.ts', by: 'uncommitted' }],
  })
  expect(await whereabouts('never.ts')).toBeUndefined()
})

test('lists what is uncommitted, and not what was merely touched', async () => {
  const repo = gitRepository({ same: '1', edited: '1', gone: '1' }).write({
    same: '1',
    edited: '2',
    gone: null,
    new: '3',
  })
  const changes = await (await historyOf(repo)).history.uncommitted()
  expect(Object.fromEntries(changes.all().map(({ path, type }) => [path, type]))).toEqual({
    edited: 'modified',
    gone: 'deleted',
    new: 'added',
  })
})

test('a path and a subject keep their wide characters', async () => {
  const sandbox = gitRepository({ '窯/é.md': BODY })
  sandbox.commit({ '窯/é.md': null, '窯/à.md': BODY }, 'Déplacé 🔥')
  expect(await (await historyOf(sandbox)).whereabouts('窯/é.md')).toMatchObject({
    leftIn: { subject: 'Déplacé 🔥' },
    renamedTo: '窯/à.md',
  })
})
