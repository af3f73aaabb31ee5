import fc from 'fast-check'
import { expect, test } from 'vitest'
import { filterOfEdit } from '../../../core/claims/edit-filter.js'
import { mayHold, probeOf } from '../../../core/query/text-filter.js'
import { Content } from '../../../core/repo/content.js'
import { encode } from '../../../core/repo/encoding.js'
import { fuzzOptions } from '../../support/fuzz.js'

const SAVES = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
  (text) => encode(`\uFEFF${text}`, 'utf-16le'),
]
const version = (lines, save = SAVES[0]) => Content.of(save(lines.join('\n')))
const touches = (before, after, text) => mayHold(filterOfEdit(before, after), probeOf(text))

test('a line that one version has more often counts as edited, however each was saved', () => {
  const lines = fc.array(fc.constantFrom('', 'kiln é', 'glaze', 'soak time', '- fire it'), { maxLength: 40 })
  const save = fc.constantFrom(...SAVES)
  const property = fc.property(lines, lines, lines, lines, save, save, (head, older, newer, tail, first, second) => {
    const [before, after] = [
      version([...head, ...older, ...tail], first),
      version([...head, ...newer, ...tail], second),
    ]
    const countIn = (all, line) => all.filter((one) => one === line).length
    for (const line of new Set([...older, ...newer]))
      if (countIn(older, line) !== countIn(newer, line)) expect(touches(before, after, line)).toBe(true)
  })
  fc.assert(property, fuzzOptions(300))
})

test('so does a line near an edit, or one that moved, but not one that lies between two edits', () => {
  const lines = Array.from({ length: 60 }, (_, index) => `line ${index}.`)
    .with(3, 'the neighbour')
    .with(30, 'a bystander')
    .with(45, 'some wanderer')
  const edited = [...lines.with(1, 'new').toSpliced(45, 1), lines[45]]
  const touched = ['neighbour', 'bystander', 'wanderer'].filter((word) =>
    touches(version(lines), version(edited), word),
  )
  expect(touched).toEqual(['neighbour', 'wanderer'])
})

test('a stray byte that changes how the whole file is read edits every line with an accent', () => {
  const text = Buffer.from(`Call weaveRow for the café menu.\n${'more\n'.repeat(60)}`)
  const [before, after] = [Buffer.of(0xa9), Buffer.from('©')].map((end) => Content.of(Buffer.concat([text, end])))
  expect(touches(before, after, 'weaveRow')).toBe(true)
})
