// What the rules' pages leave out: comparisons, history and the Report.
import { describe, expect, test } from 'vitest'
import { findingsOf, reportOf } from '../support/cli.js'
import { gitRepository, plainFolder } from '../support/sandbox.js'

const adr = (status, rest = '') =>
  `# Resize photos\n\n${status && `Status: ${status}`}\n\n## Forces\n\n- Slow phones\n${rest}`
const [ONE, TWO, THREE] = ['docs/adr/0001-resize.md', 'docs/adr/0002-cdn.md', 'docs/adr/0003-cache.md']
const pathsOf = async (sandbox, rule, options = {}) =>
  (await findingsOf(sandbox, rule, options)).map(({ path }) => path)

test('the Report gives each decision, and both ends of a supersession', async () => {
  const sandbox = plainFolder({
    [ONE]: adr('Superseded'),
    [TWO]: `---\ndate: 2026-03-01\nsupersedes: [ADR-0001]\n---\n# 2. Use a CDN\n\nStatus: Approved by the media team\n`,
    [THREE]: adr('Proposed. Supersedes ADR-0002.'),
  })
  const { adrs, findings } = await reportOf(sandbox)
  expect(adrs[0]).toMatchObject({ forces: { line: 5, text: 'Slow phones' }, supersededBy: [{ path: TWO, line: 5 }] })
  expect(adrs[1]).toEqual({
    path: TWO,
    line: 5,
    number: 2,
    label: 'ADR-0002',
    title: 'Use a CDN',
    date: '2026-03-01',
    status: 'Approved by the media team',
    state: 'accepted',
    supersededBy: [],
    supersedes: [{ text: 'ADR-0001', path: ONE, line: 1 }],
  })
  expect(findings.map(({ rule }) => rule)).toEqual(['adr-forces'])
})

describe('under --staged, a change to another file', () => {
  test.each([
    ['adr-number', { [ONE]: adr('Accepted') }, { 'docs/adr/0001-cdn.md': adr('Accepted') }, ONE],
    ['adr-status', { [ONE]: adr('') }, { [TWO]: adr('Accepted') }, ONE],
    ['adr-supersession', { [ONE]: adr('Superseded by ADR-2'), [TWO]: adr('Accepted') }, { [TWO]: null }, ONE],
    [
      'adr-supersession',
      { [ONE]: adr('Superseded by ADR-2'), [TWO]: adr('Accepted') },
      { [TWO]: adr('Superseded by ADR-1') },
      ONE,
    ],
    [
      'adr-status-cited',
      { [ONE]: adr('Proposed'), 'README.md': 'ADR-1, still Proposed.\n' },
      { [ONE]: adr('Accepted') },
      'README.md',
    ],
  ])('brings a finding of %s', async (rule, before, change, path) => {
    const sandbox = gitRepository(before)
    expect(await pathsOf(sandbox, rule)).toEqual([])
    expect(await pathsOf(sandbox.stage(change), rule, { staged: true })).toEqual([path])
  })

  test('that joins an old clash of numbers is reported, and one that leaves it is not', async () => {
    const clash = Object.fromEntries(
      ['b', 'c', 'd'].map((name) => [`adr/0001-${name}.md`, `${adr('Accepted')}\n${name}\n`]),
    )
    const joined = gitRepository(clash).stage({ 'adr/0001-a.md': adr('Accepted') })
    expect(await pathsOf(joined, 'adr-number', { staged: true })).toEqual(['adr/0001-d.md'])
    const left = gitRepository(clash).stage({ 'adr/0001-b.md': null })
    expect(await pathsOf(left, 'adr-number', { staged: true })).toEqual([])
  })
})

test('translations, addenda, series and other folders do not clash', async () => {
  const names = ['0001-cdn', '0001-cdn.fr', '0001-cdn-addendum', '0001a-cdn', 'UI-0001-cdn', 'web/0001-cdn']
  const sandbox = plainFolder(Object.fromEntries(names.map((name) => [`adr/${name}.md`, adr('Accepted')])))
  const { adrs, findings } = await reportOf(sandbox)
  expect([adrs.length, findings]).toEqual([6, []])
})

test.each([
  ['a stale link whose number exists', '[ADR-0002](0002-old-name.md)', { [TWO]: adr('Accepted') }],
  ['an archived ADR', 'ADR-0002', { 'docs/adr/archive/0002-cdn.md': adr('Accepted') }],
  ['another document', '[the guide](../guide.md#photos)', { 'docs/guide.md': '# Guide\n' }],
  ['a web page', '[ADR-0040](https://example.com/adr/40)', {}],
  ['no document', 'the move to a CDN', {}],
])('a successor may be %s', async (_, successor, files) => {
  const { adrs, findings } = await reportOf(plainFolder({ [ONE]: adr(`Superseded by ${successor}`), ...files }))
  expect([adrs[0].state, findings]).toEqual(['superseded', []])
})

describe('a cited status', () => {
  const cites = { 'README.md': 'See ADR-0001 (Proposed).\n' }

  test('names the commit that changed it, through a rename', async () => {
    const renamed = { [ONE]: null, 'docs/adr/0001-thumbnails.md': adr('Accepted') }
    const sandbox = gitRepository({ ...cites, [ONE]: adr('Proposed') }, { [ONE]: adr('Accepted') }, renamed)
    const [{ details, cause }] = await findingsOf(sandbox, 'adr-status-cited')
    expect(details).toEqual([`Changed by ${sandbox.commits[1].slice(0, 7)} "Change 1" (2026-01-02)`])
    expect(cause).toEqual({ path: 'docs/adr/0001-thumbnails.md', line: 3 })
    expect(await pathsOf(sandbox.clone('--depth=1'), 'adr-status-cited')).toEqual([])
  })

  test('is left alone if the ADR never had it, or if a record cites it', async () => {
    expect(await pathsOf(gitRepository({ ...cites, [ONE]: adr('Accepted') }), 'adr-status-cited')).toEqual([])
    const records = { 'CHANGELOG.md': cites['README.md'], [TWO]: adr('Accepted', `\n${cites['README.md']}`) }
    const sandbox = gitRepository({ ...records, [ONE]: adr('Proposed') }, { [ONE]: adr('Accepted') })
    expect(await pathsOf(sandbox, 'adr-status-cited')).toEqual([])
  })
})
