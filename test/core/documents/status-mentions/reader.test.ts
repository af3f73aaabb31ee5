import { expect, test } from 'vitest'
import { statusMentionsReader } from '../../../../core/documents/status-mentions/reader.js'
import { modelOf } from '../adr/model.js'

const mentionsIn = (text, path = 'README.md') =>
  (modelOf(statusMentionsReader, path, text) ?? []).map(({ number, link, word }) => `${number ?? link} ${word}`)

test.each([
  ['See ADR-0007 (Accepted).', ['7 Accepted']],
  ['See **ADR-7**, still\nProposed.', ['7 Proposed']],
  ['[ADR-7: Resize](docs/adr/0007-resize.md) (status: accepted)', ['7 accepted']],
  ['- ADR-7: Resize on upload (Accepted)', ['7 Accepted']],
  ['ADR-6 Accepted, ADR-7 status is proposed.', ['6 Accepted', '7 proposed']],
  ['ADR-6 and ADR-7 remain Proposed.', ['6 Proposed', '7 Proposed']],
  ['| ADR | Status |\n|---|---|\n| `0007-resize` | Proposed |', ['0007-resize Proposed']],
  ['See ADR-6 and ADR-7 (Proposed).', ['7 Proposed']],
  ['| Topic | ADR | Status (March) |\n|---|---|---|\n| Photos | ADR-7 | Accepted (2026-03-01) |', ['7 Accepted']],
])('%j cites a status', (text, mentions) => {
  expect(mentionsIn(text)).toEqual(mentions)
})

test('an index cites by link alone', () => {
  const index = '| No. | Title | |\n|---|---|---|\n| [7](0007-resize.md) | Resize | ✅ Accepted |'
  expect(mentionsIn(index, 'docs/adr/README.md')).toEqual(['0007-resize.md Accepted'])
})

test.each([
  'ADR-7 proposed a queue.',
  'ADR-7: Proposed changes to uploads',
  'ADR-7 was Accepted in March.',
  'ADR-7 is Proposed as of March.',
  'Remove this once ADR-7 is accepted.',
  'ADR-7 (Accepted, now superseded by ADR-9)',
  'Write it as `ADR-7 (Accepted)`.',
  '~~ADR-7 (Accepted)~~',
  '```\nADR-7 (Accepted)\n```',
  '| ADR | Before | After |\n|---|---|---|\n| ADR-7 | Proposed | Accepted |',
])('%j cites none', (text) => {
  expect(mentionsIn(text)).toEqual([])
})
