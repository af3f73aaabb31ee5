import { describe, expect, test } from 'vitest'
import { TWO_PHASES, readSpec } from './read.js'

const phaseSaying = (text) => readSpec(TWO_PHASES + text).phases[1]

describe('a phase', () => {
  test.each([
    ['Flag-gated, default OFF.', { default: 'off' }],
    ['Behind `USE_INDEX`, default `0`.', { name: 'USE_INDEX', default: 'off' }],
    ['It sits behind a feature\nflag, off by default.', { default: 'off' }],
    ['Gated by `search.index`, which defaults to false.', { name: 'search.index', default: 'off' }],
    ['Behind `USE_INDEX=1`.', { name: 'USE_INDEX' }],
    ['Behind `USE_INDEX`, default `true`.', { name: 'USE_INDEX', default: 'on' }],
    [
      'Behind `USE_INDEX`.\n\n## Config\n\n| Name | Default |\n|-|-|\n| `USE_INDEX` | `false` |',
      { name: 'USE_INDEX', default: 'off' },
    ],
    ['Behind `USE_INDEX`.\n\n## Config\n\n`USE_CACHE` is off by default.', { name: 'USE_INDEX' }],
    ['Hide it behind `SearchPort`, behind `nginx`.', undefined],
    ['Add `offset` (default `0`).', undefined],
    ['Test that `Verbose` defaults off.', undefined],
    ['This is not flag-gated.', undefined],
  ])('that says %j has the flag %j', (text, flag) => expect(phaseSaying(text).flag).toEqual(flag))

  test.each([
    ['This is the risky one.', true],
    ['Risky: it rewrites rows.', true],
    ['**Risk:** high', true],
    ['No risk, though breaking.', false],
    ['It is not risky.', false],
    ['Warn about risky queries and high-risk files.', false],
  ])('that says %j is risky: %s', (text, isRisky) => expect(phaseSaying(text).isRisky).toBe(isRisky))

  test.each([
    ['Now on by default.', true],
    ['We flipped the default.', true],
    ['Flip `USE_INDEX` from default OFF to default ON.', true],
    ['Default OFF. Phase C will flip the default.', false],
    ['Three tests flip to green.', false],
    ['It is not on by default.', false],
  ])('that says %j is a flip: %s', (text, isFlip) => expect(phaseSaying(text).isFlip).toBe(isFlip))

  test('is a flip by its title, though it recalls the old default', () => {
    expect(
      readSpec('## Phase A\n\n## Phase B — flip the default — BUILT\n\nIt was default OFF.').phases[1].isFlip,
    ).toBe(true)
  })
})

test.each([
  ['hasRollback', '## Risks / rollback\n\nUnset it.', true],
  ['hasRollback', 'Rollback: unset it.', true],
  ['hasRollback', 'To roll back, unset it.', true],
  ['hasRollback', '## Rollback\n\nTBD', false],
  ['hasRollback', '**Rollback:** TBD', false],
  ['hasRollback', 'A failed write rolls back the transaction.', false],
  ['hasLiveCheck', 'Checked against production.', true],
  ['hasLiveCheck', 'A dry run changed 0 rows.', true],
  ['hasLiveCheck', 'Not verified in production.', false],
  ['hasLiveCheck', '- [ ] Dry run', false],
  ['hasEscapeHatch', 'Set `USE_INDEX=0` for the scan.', true],
  ['hasEscapeHatch', 'There is no kill switch.', false],
  ['waivesFlag', '## Notes\n\nIt needs no flag because nobody calls it.', true],
])('%s of %j is %s', (name, text, value) => expect(readSpec(TWO_PHASES + text).safeguards[name]).toBe(value))

describe('the stage', () => {
  const BEGUN = '## Phase A — BUILT\n\n## Phase B'

  test.each([
    ['', 'in-progress'],
    ['**Status:** Accepted', 'in-progress'],
    ['**Status:** Draft | In progress | Complete', 'in-progress'],
    ['> Status: Proposed', 'draft'],
    ['**Owner:** search · **Status:** ✅ Complete', 'complete'],
    ['| Field | Value |\n|-|-|\n| Status | Abandoned |', 'retired'],
    ['## Status\n\nSuperseded by the cache spec.', 'retired'],
    ['## Questions\n\n- Status: Rejected', 'in-progress'],
  ])('with %j is %s', (header, stage) => expect(readSpec(`${header}\n\n${BEGUN}`).stage).toBe(stage))

  test.each([
    ['Retired: too slow.', 'too slow.', []],
    ['Retired on 2026-01-05 in `deadbeef`', undefined, ['deadbeef']],
    ['Retired\n**Reason:** too slow, see 4be91c7.', 'too slow, see 4be91c7.', ['4be91c7']],
    ['Retired\n\n## Why\n\nToo slow at 1000000 rows.', 'Too slow at 1000000 rows.', []],
    ['Retired\n\n## Retirement\n\nTODO', undefined, []],
    ['Retired: moved, [4be91c7](https://example.com/a/commit/4be91c7)', 'moved, 4be91c7', []],
  ])('%j gives its reason and commits', (text, reason, ids) => {
    const { status } = readSpec(`**Status:** ${text}`)
    expect([status.reason, status.commits.map(({ id }) => id)]).toEqual([reason, ids])
  })
})
