import { Ajv } from 'ajv'
import { describe, expect, test } from 'vitest'
import { parseYaml } from '../../../../core/documents/yaml/parse.js'
import { schemaProblems } from '../../../../core/documents/yaml/schema-problems.js'

describe('parseYaml', () => {
  test('finds keys and list items, counting from the first line', async () => {
    const { value, pointOf } = await parseYaml('a: 1\nb:\n  - x\n  - y: 2\n', 2)
    expect(value).toEqual({ a: 1, b: ['x', { y: 2 }] })
    expect(pointOf(['b', 1, 'y'])).toEqual({ line: 5, column: 5 })
    expect(pointOf(['b', 7, 'y'])).toEqual({ line: 3, column: 1 })
  })

  test('gives plain data through aliases, merges and tags', async () => {
    const { value } = await parseYaml('a: &x { n: 1 }\nb: { <<: *x, day: !!timestamp 2026-01-02 }\n')
    expect(value).toEqual({ a: { n: 1 }, b: { n: 1, day: '2026-01-02' } })
  })

  const levels = Array.from({ length: 9 }, (_, n) => `k${n + 1}: &k${n + 1} [${`*k${n},`.repeat(9)}]`)
  test.each([
    ['a repeated key', 'a: 1\nb: 2\na: 3\n', 3, /"a" is given twice/],
    ['a tab', 'a:\n\tb: 1\n', 2, /tab/],
    ['a no-break space', 'a: 1\nb:\u00a02\nc: 3\n', 2, /no-break space/],
    ['a colon in a value', 'a: b: c\n', 1, /quotes/],
    ['a bare glob', 'a:\n  - *.md\n', 2, /as an alias/],
    ['a loop', 'a: &a [*a]\n', 1, /own anchor/],
    ['two documents', 'a: 1\n---\nb: 1\n', 2, /second YAML document/],
    ['an alias bomb', ['k0: &k0 [x]', ...levels].join('\n'), 1, /limit of 100/],
    ['deep nesting', '['.repeat(100) + ']'.repeat(100), 1, /limit of 64/],
    ['very deep nesting', '['.repeat(20_000) + ']'.repeat(20_000), 1, /limit of 64/],
    ['a huge text', 'a'.repeat(2 ** 20 + 1), 1, /limit of 1 MB/],
  ])('refuses %s', async (_name, text, line, message) => {
    const { value, problem } = await parseYaml(text)
    expect(value).toBeUndefined()
    expect(problem).toMatchObject({ at: { line }, message: expect.stringMatching(message) })
  })
})

describe('schemaProblems', () => {
  const validate = new Ajv({ allErrors: true, verbose: true }).compile({
    type: 'object',
    required: ['title'],
    additionalProperties: false,
    properties: {
      title: { type: 'string', minLength: 1 },
      state: { type: 'string', enum: ['draft', 'final'] },
      day: { type: 'string', pattern: '^\\d{4}-', examples: ['2026-01-31'] },
      tags: { anyOf: [{ type: 'string' }, { type: 'array', items: { type: 'string' } }] },
    },
  })

  test.each([
    ['title: x', []],
    ['state: draft', ['1 It lacks the key "title". Add it.']],
    ['state: draft\ntitel: x', ['2 It has an unknown key, "titel". Did you mean "title"?']],
    ['title: x\nowner: y', ['2 It has an unknown key, "owner". It takes title, state, day and tags.']],
    ['title: x\nstate: drfat', ['2 "state" must be "draft" or "final", not "drfat". Did you mean "draft"?']],
    ['state: 3\ntitle: ""', ['1 "state" must be text, not 3.', '2 "title" must not be empty.']],
    ['title: x\nday: soon', ['2 "day" must look like "2026-01-31", not "soon".']],
    ['title: x\ntags: 3', ['2 "tags" must be text or a list, not 3.']],
    ['title: x\ntags:\n  - a\n  - [b]', ['4 "tags[1]" must be text, not a list.']],
    ['- a', ['1 It must be a map of keys to values, not a list.']],
  ])('%j', async (text, expected) => {
    const problems = schemaProblems(validate, await parseYaml(text), 'It')
    expect(problems.map(({ at, message }) => `${at.line} ${message}`)).toEqual(expected)
  })
})
