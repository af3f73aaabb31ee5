// The method, followed: from a hunch to a flipped default, and one retirement.
import type { Chapter } from './chapter.js'

const HOLDS = 'docs/specs/SEAT-HOLDS-SPEC.md'
const WAITLIST = 'docs/specs/WAITLIST-SPEC.md'
const RUNBOOK = 'docs/runbooks/full-sailing.md'

export const SOUND_STORY: readonly Chapter[] = [
  {
    daysAgo: 140,
    subject: 'Sell seats',
    add: [
      'README.md',
      'package.json',
      'test/booking.test.js',
      ...['booking', 'config', 'fares', 'seats', 'timetable'].map((name) => `src/${name}.js`),
    ],
  },
  {
    daysAgo: 135,
    subject: 'Write the runbooks and the first decision',
    add: ['docs/adr/0001-count-seats-from-a-cache.md', RUNBOOK, 'docs/runbooks/fares.md', 'docs/runbooks/deploy.md'],
  },
  { daysAgo: 120, subject: 'Predict why Friday was oversold', add: ['PROGRESS.md'] },
  {
    daysAgo: 119,
    subject: 'Record the miss, and predict again',
    edit: {
      'PROGRESS.md': [
        ['Got: pending', 'Got: 0 of the 7 share a passenger. The hypothesis is dead.'],
        [
          '',
          `
## Iteration 2: is the seat count stale?

- Hypothesis: bookings within 30 seconds of each other all see the same cached count.
- Predicts: 50 bookings succeed when 50 are sent at once for the last seat.
- Falsified if: only 1 succeeds.
- Got: pending
`,
        ],
      ],
    },
  },
  {
    daysAgo: 118,
    subject: 'Find the root cause of the oversold sailing',
    add: ['docs/postmortems/oversold-friday-sailing.md'],
    edit: { 'PROGRESS.md': [['Got: pending', 'Got: 50 bookings succeed.']] },
  },
  {
    daysAgo: 112,
    subject: 'Decide on seat holds, and write their spec',
    add: ['docs/adr/0002-hold-a-seat-before-payment.md', HOLDS],
    edit: {
      'docs/adr/0001-count-seats-from-a-cache.md': [
        ['Accepted', 'Superseded by [ADR-0002](0002-hold-a-seat-before-payment.md)'],
      ],
    },
  },
  {
    daysAgo: 105,
    subject: 'Record holds',
    add: ['src/holds.js'],
    edit: {
      'src/config.js': [['', 'export const HOLD_MINUTES = 10\n']],
      [HOLDS]: [
        ['Draft', 'In progress'],
        ['record holds', 'record holds — BUILT'],
      ],
    },
  },
  {
    daysAgo: 97,
    subject: 'Book through a hold, behind a flag',
    edit: {
      'src/config.js': [['', "export const SEAT_HOLDS = process.env.SEAT_HOLDS === '1'\n"]],
      'src/booking.js': [
        [
          "import { fareFor } from './fares.js'\n",
          "import { SEAT_HOLDS } from './config.js'\nimport { fareFor } from './fares.js'\nimport { holdSeat } from './holds.js'\n",
        ],
        [
          '  if (seatsLeft(sailing, now) < 1)',
          '  const hold = SEAT_HOLDS ? holdSeat(sailing, now) : undefined\n  if (SEAT_HOLDS ? !hold : seatsLeft(sailing, now) < 1)',
        ],
        ['  sailing.bookings.push(booking)\n', '  sailing.bookings.push(booking)\n  if (hold) hold.until = now\n'],
      ],
      [HOLDS]: [['book through a hold', 'book through a hold — BUILT']],
    },
  },
  {
    daysAgo: 84,
    subject: 'Turn seat holds on by default',
    edit: {
      'src/config.js': [["=== '1'", "!== '0'"]],
      [HOLDS]: [
        ['In progress', 'Complete'],
        ['flip the default on', 'flip the default on — BUILT'],
        [
          'Only after a week of shadow traffic.',
          'Verified against a week of live bookings, replayed as shadow traffic: a no-op for 4,112 of 4,115, and the other 3\nwould have oversold. `SEAT_HOLDS=0` stays as the escape hatch.',
        ],
      ],
      [RUNBOOK]: [
        [
          'turn anyone away.',
          'turn anyone away.\nA seat that someone is paying for is held for 10 minutes, and may come free again.',
        ],
        ['@DAY(135)', '@DAY(84)'],
        [
          'Nothing holds a seat | `grep -rn holdSeat src`',
          'How long a hold lasts | `grep -n "HOLD_MINUTES =" src/config.js`',
        ],
      ],
    },
  },
  { daysAgo: 76, subject: 'Keep a waitlist for full sailings', add: [WAITLIST, 'src/waitlist.js', 'AGENTS.md'] },
  { daysAgo: 55, subject: 'Take the waitlist out', remove: ['src/waitlist.js'] },
  {
    daysAgo: 54,
    subject: 'Retire the waitlist',
    edit: {
      [WAITLIST]: [
        [
          'In progress',
          `Retired

## Why

In three weeks, 2 of 61 people on a list got a seat: holds expire long before anyone cancels. Removed in @PREVIOUS.
The "sailing is full" page was salvaged, and now offers the next sailing.`,
        ],
      ],
    },
  },
]
