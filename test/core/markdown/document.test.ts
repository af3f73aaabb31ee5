import { describe, expect, test } from 'vitest'
import { codeSpansIn } from '../../../core/markdown/code-spans.js'
import { MarkdownDocument } from '../../../core/markdown/document.js'
import { hasContent } from '../../../core/markdown/outline.js'
import { PARSER_NAMES, loadParser } from '../../../core/markdown/parser.js'
import { readTable } from '../../../core/markdown/tables.js'
import { isPlaceholder, normalName } from '../../../core/markdown/text.js'
import { nodesOfType } from '../../../core/markdown/tree.js'

describe.each(PARSER_NAMES)('with %s', async (name) => {
  const parser = await loadParser(name)
  const parse = (text: string) => MarkdownDocument.parse('a.md', text, parser)

  test('nests sections, takes a bold line for a heading, and sees none in a fence or comment', () => {
    const text =
      '# T\n\n## 2. 🎯 **Context** <!-- x -->\n\n**Forces:**\n\n- one\n\n```\n# no\n```\n\n<!--\n# no\n-->\n\n## End\n'
    const outline = parse(text).sections()
    expect(outline.map((section) => [section.name, section.parent?.name, section.at.line, section.endLine])).toEqual([
      ['', undefined, 1, 17],
      ['t', '', 1, 17],
      ['context', 't', 3, 15],
      ['forces', 'context', 5, 15],
      ['end', 't', 17, 17],
    ])
  })

  test.each([
    ['TBD', false],
    ['- _N/A_\n- {driver 1}\n- …', false],
    ['<!-- say why -->', false],
    ['### Child\n\nCheap.', true],
    ['**No new server.**', true],
    ['- [RFC 1](rfc.md)', true],
  ])('a section of %j has content: %s', (body, expected) => {
    expect(hasContent(parse(`## Forces\n\n${body}\n`).sections()[1])).toBe(expected)
  })

  test.each([
    '**Got:** 44',
    '**Got**: 44',
    '**Got.** 44',
    '**Got (run 2):** 44',
    '**Got** (run 2): 44',
    '- Got: 44',
    '- ✅ **Got:** 44',
    '> Got:\u00a044',
    '```\nGot: 44\n```',
    '**Got:**\n\n- 44',
    '- Got:\n  - 44',
  ])('reads the label in %j', (text) => {
    expect(parse(text).fields()).toMatchObject([{ name: 'got', value: '44' }])
  })

  test('a value runs on to the next label', () => {
    const fields = parse('Intro\nPredicts: three `a\nb` tests\nflip.\nResult: 3\n').fields()
    expect(fields.map(({ name, value, at, endLine }) => [name, value, at.line, endLine])).toEqual([
      ['predicts', 'three `a b` tests\nflip.', 2, 4],
      ['result', '3', 5, 5],
    ])
  })

  test('a bar inside a code span does not end a cell', () => {
    const document = parse('| **Fact** | Check |\n|---|---|\n| é 😀 | `ls | wc -l` |\n| *x* | a \\| b\n')
    const table = readTable(nodesOfType([document.tree], 'table')[0], document.text)
    expect(table.columns).toEqual(['fact', 'check'])
    expect(table.rows.map((row) => row.cells.map((cell) => cell.text))).toEqual([
      ['é 😀', '`ls | wc -l`'],
      ['x', 'a | b'],
    ])
  })

  test.each(['>'.repeat(10_000), '- '.repeat(10_000), '1. > '.repeat(150)])('refuses deep nesting', (prefix) => {
    expect(() => parse(`${prefix} x\n`)).toThrow('nested past the limit of 200 levels')
  })
})

test('pairs backticks by length, and passes over an escaped one', () => {
  expect(codeSpansIn('\\` a `b` `` c`d `` ```e').map((span) => span.content)).toEqual(['b', 'c`d'])
})

test.each([
  ['3.1 🎯 **Decision Drivers:**', 'decision drivers'],
  ['B. Forces', 'forces'],
  ['A test matrix', 'a test matrix'],
  ['2026-01-05 retries', '2026-01-05 retries'],
])('compares %j as %j', (text, name) => {
  expect(normalName(text)).toBe(name)
})

test('a short answer is no placeholder', () => {
  expect(['None.', '0', 'TODO: fill in', '[Describe the forces]'].map(isPlaceholder)).toEqual([
    false,
    false,
    true,
    true,
  ])
})
