// The usual ways in which documents go wrong, one of each.
import type { Chapter } from './chapter.js'

export const DRIFT_STORY: readonly Chapter[] = [
  { daysAgo: 70, subject: 'Start on group bookings', add: ['docs/specs/GROUP-BOOKINGS-SPEC.md'] },
  {
    daysAgo: 42,
    subject: 'Sketch resellers, gift cards and bicycles',
    add: [
      'docs/adr/0003-sell-tickets-through-resellers.md',
      'docs/specs/GIFT-CARDS-SPEC.md',
      'docs/specs/BICYCLES-SPEC.md',
    ],
  },
  {
    daysAgo: 33,
    subject: 'Move discounts out of the fares',
    add: ['src/discounts.js', 'probes/child-fare.probe.yaml'],
    edit: {
      'src/fares.js': [
        ['const CHILD_DISCOUNT = 0.5\n', ''],
        ['const ADULT_CENTS', "import { CHILD_DISCOUNT } from './discounts.js'\n\nconst ADULT_CENTS"],
      ],
    },
  },
  {
    daysAgo: 24,
    subject: 'Give slow payments more time',
    edit: { 'src/config.js': [['HOLD_MINUTES = 10', 'HOLD_MINUTES = 15']] },
  },
  {
    daysAgo: 18,
    subject: 'Predict what longer holds do',
    edit: {
      'PROGRESS.md': [
        [
          '',
          `
## Iteration 3: do longer holds save payments?

- Hypothesis: payments fail because the hold runs out first.
- Predicts: under 5 failed payments next week.
- Falsified if: there are 10 or more.
- Got: pending
`,
        ],
      ],
    },
  },
  {
    daysAgo: 11,
    subject: 'Record the week',
    add: ['docs/postmortems/late-confirmation-emails.md'],
    edit: {
      'PROGRESS.md': [
        ['under 5 failed', 'under 15 failed'],
        ['Got: pending', 'Got: 12 failed payments.'],
        ['', '\n## Iteration 4: a clearer Pay button\n\n- Result: it seems better.\n'],
      ],
    },
  },
  {
    daysAgo: 9,
    subject: 'Give the schedule a folder',
    move: { 'src/timetable.js': 'src/schedule/timetable.js' },
    add: ['skills/add-a-sailing/SKILL.md'],
  },
  {
    daysAgo: 2,
    subject: 'Fix refunds in fractions of a cent',
    add: ['src/refunds.js', 'test/refunds.test.js', 'probes/refund-rounding.probe.yaml'],
  },
]
