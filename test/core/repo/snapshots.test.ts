import fs from 'node:fs'
import path from 'node:path'
import { describe, expect, test } from 'vitest'
import { decode, detectEncoding, encode } from '../../../core/repo/encoding.js'
import { resolvePath } from '../../../core/repo/resolve.js'
import { gitRepository, plainFolder } from '../../support/sandbox.js'

const paths = async (snapshot) => (await snapshot.walk('')).map((entry) => `${entry.type} ${entry.path}`)
const text = async (snapshot, file) => (await snapshot.read(file)).text()

const files = { 'a.txt': 'a\n', 'src/b é.ts': 'b\n', 'src/deep/-c.ts': 'c\n', 'src.md': 'd\n', to: { link: 'src' } }

describe('snapshots', () => {
  test('the working tree, the index, a commit and a plain folder agree on the same files', async () => {
    const sandbox = gitRepository(files)
    const repository = await sandbox.open()
    const folder = await (await plainFolder(files).open()).worktree()
    const all = [await repository.worktree(), await repository.index(), repository.at(sandbox.commits[0]), folder]
    for (const snapshot of all) {
      expect(await paths(snapshot)).toEqual([
        'file a.txt',
        'folder src',
        'file src/b é.ts',
        'folder src/deep',
        'file src/deep/-c.ts',
        'file src.md',
        'link to',
      ])
      expect(await text(snapshot, 'src/b é.ts')).toBe('b\n')
      expect(await text(snapshot, 'to')).toBe('src')
      expect(await snapshot.contentId('a.txt')).toBe(sandbox.git('rev-parse', 'HEAD:a.txt'))
      await expect(snapshot.read('src')).rejects.toThrow('src is not a file')
    }
  })

  test('each shows its own version of a file', async () => {
    const sandbox = gitRepository({ a: 'committed', gone: '' })
    sandbox.stage({ a: 'staged' }).write({ a: 'edited', gone: null, fresh: '' })
    const repository = await sandbox.open()
    expect(await text(repository.at(sandbox.commits[0]), 'a')).toBe('committed')
    expect(await text(await repository.index(), 'a')).toBe('staged')
    expect(await text(await repository.worktree(), 'a')).toBe('edited')
    expect(await paths(await repository.index())).toEqual(['file a', 'file gone'])
    expect(await paths(await repository.worktree())).toEqual(['file a', 'file fresh'])
  })

  test('an edit that git was told to overlook is still seen', async () => {
    const sandbox = gitRepository({ a: 'old' })
    sandbox.git('update-index', '--assume-unchanged', 'a')
    const worktree = await (await sandbox.write({ a: 'new' }).open()).worktree()
    expect(await worktree.contentId('a')).toBe(sandbox.git('hash-object', 'a'))
  })

  test.each([gitRepository, plainFolder])('ignored files and nested checkouts stay out (%o)', async (make) => {
    const sandbox = make({ '.gitignore': '.env\r\n\r\nbuild/\r\n', 'sub/.gitignore': '*.log\n!keep.log\n' })
    sandbox.write({ '.env': 'secret', 'build/x': '', 'sub/a.log': '', 'sub/keep.log': '', 'nested/doc.md': '' })
    sandbox.git('init', '-q', 'nested')
    const snapshot = await (await sandbox.open()).worktree()
    expect(await paths(snapshot)).toEqual([
      'file .gitignore',
      'submodule nested',
      'folder sub',
      'file sub/.gitignore',
      'file sub/keep.log',
    ])
    const asked = ['.env', 'build', 'build/y', 'sub/b.log', 'b.log', ':(x)']
    expect(await Promise.all(asked.map((name) => snapshot.isIgnored(name)))).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
    ])
  })

  test('a folder that was swapped for a link to the outside is not read through', async () => {
    const sandbox = gitRepository({ 'src/a': 'inside' })
    sandbox.write({ '../elsewhere/a': 'outside', src: { link: '../elsewhere' } })
    expect(await paths(await (await sandbox.open()).worktree())).toEqual(['link src'])
  })

  test('a partial clone says which content it lacks, reads the rest and fetches nothing', async () => {
    const origin = gitRepository({ a: 'one', b: 'one too' }, { a: 'two', b: 'two too' })
    const clone = origin.clone('--filter=blob:none')
    const packs = () => fs.readdirSync(path.join(clone.root, '.git/objects/pack'))
    const before = packs()
    const repository = await clone.open()
    const [old, head] = origin.commits.map((commit) => repository.at(commit))
    const results = await Promise.allSettled([text(old, 'a'), text(head, 'a'), text(old, 'b'), text(head, 'b')])
    expect(results.map((result) => result.value ?? result.reason.message)).toEqual([
      'a has content that this clone lacks',
      'two',
      'b has content that this clone lacks',
      'two too',
    ])
    expect(packs()).toEqual(before)
  })
})

describe('resolvePath', () => {
  test.each([
    ['', 'to/deep/../b é.ts', 'found src/b é.ts'],
    ['src', '../a.txt', 'found a.txt'],
    ['', 'to/none/x', 'missing src/none/x'],
    ['', 'a.txt/', 'missing a.txt'],
    ['src', '../..', 'outside'],
    ['', '/etc/hosts', 'outside'],
    ['', 'out', 'outside'],
    ['', '.git/config', 'outside'],
    ['', 'loop', 'loop'],
  ])('from "%s", %s is %s', async (folder, relative, expected) => {
    const sandbox = plainFolder({ ...files, out: { link: '../x' }, loop: { link: 'loop' } })
    const result = await resolvePath(await (await sandbox.open()).worktree(), folder, relative)
    expect(`${result.state} ${result.entry?.path ?? result.path ?? ''}`.trim()).toBe(expected)
  })
})

describe('encodings', () => {
  test.each([
    ['utf-8', Buffer.from('\uFEFFé – x\r\n')],
    ['utf-16le', Buffer.from('\uFEFFé – x\r\n', 'utf16le')],
    ['utf-16be', Buffer.from('\uFEFFé – x\r\n', 'utf16le').swap16()],
    ['windows-1252', Buffer.from('\xe9 \x96 x\r\n', 'latin1')],
  ])('%s reads as clean text, and is written back byte for byte', async (encoding, bytes) => {
    const content = await (await (await plainFolder({ a: bytes }).open()).worktree()).read('a')
    expect([content.text(), content.isBinary, content.includes('é –')]).toEqual(['é – x\n', false, true])
    expect(detectEncoding(bytes)).toBe(encoding)
    expect(encode(decode(bytes, encoding), encoding)).toEqual(bytes)
  })
})

test.each([
  ['a/b/c/d.txt', 'file'],
  ['a/b/line\nend/d.txt', 'file'],
  ['a/b/c-g1234abc/d.txt', 'file'],
  ['a/b/missing/d.txt', undefined],
  ['a/b/link/d.txt', undefined],
  ['a/b/c/d.txt/e', undefined],
  ['a/./b/c/d.txt', undefined],
  ['a/b/c//d.txt', undefined],
  ['a/b/c\0/d.txt', undefined],
])('a commit that has not been read yet has at %j: %s', async (file, type) => {
  const deep = { 'a/b/c/d.txt': '', 'a/b/line\nend/d.txt': '', 'a/b/c-g1234abc/d.txt': '', 'a/b/link': { link: 'c' } }
  const sandbox = gitRepository(deep)
  const repository = await sandbox.open()
  expect((await repository.at(sandbox.commits[0]).entry(file))?.type).toBe(type)
  expect(repository.git.objects.hasLacked).toBe(false)
})
