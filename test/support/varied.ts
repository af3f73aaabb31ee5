import { gitRepository } from './sandbox.js'

export const QUEUE = 'export const MAX_RETRIES = 5\nexport function drain() {}\n'

/** A document whose checks start on line 6. */
export function runbook(...commands: string[]) {
  return ['# Runbook', '', '## Provenance', '', '```sh', ...commands, '```', ''].join('\n')
}

/** One check, on line 6 of docs/runbook.md, that the second commit broke. */
export function brokenRepository() {
  return gitRepository(
    { 'src/queue.ts': QUEUE, 'docs/runbook.md': runbook('grep -n MAX_RETRIES src/queue.ts') },
    { 'src/queue.ts': QUEUE.replace('MAX_RETRIES', 'LIMIT') },
  )
}

/** Sound and faulty documents of each kind, in many of Markdown's forms. */
export function variedRepository() {
  return gitRepository(
    {
      'src/queue.ts': QUEUE,
      'src/mail.ts': 'export const TIMEOUT = 30\n',
      'src/old.ts': 'export const SENDER = "ops"\n',
      'README.md': '# Shop\n\nSee [the sender](src/old.ts) and `src/queue.ts`.[^1]\n\n[^1]: A *footnote*.\n',
      'docs/runbook.md': [
        '---\ntitle: Runbook\n---\n\nRunbook 🧭\n=======\n\n## Provenance\n\nLast verified: 2025-01-02\n',
        '| Claim | Check |\n|---|---|',
        '| Retries — “capped” 🧭 | `grep -n MAX_RETRIES src/queue.ts` |',
        '| One drain | `grep -n drain src/queue.ts \\| wc -l` |\n',
        '- [x] The timeout is `30`: `grep TIMEOUT src/mail.ts`',
        '  - The sender is set: `grep -n SENDER src/old.ts`\n',
        '> ```sh\n> npm test\n> grep -rn amqp src # expect nothing\n> ```\n',
      ].join('\n'),
      'docs/adr/0001-queue.md':
        '# 1. Use a queue\r\n\r\n## Status\r\n\r\nAccepted\r\n\r\n## Context\r\n\r\nMail is slow.\r\n\r\n## Decision\r\n\r\nQueue it.\r\n',
      'docs/adr/0002-mail.md':
        '# 2. Send mail\n\n**Status:** Proposed\n\n## Context\n\n### Forces\n\n1. Few parts.\n\n## Decision\n\n<b>SMTP</b>.\n',
      'CHECKOUT-SPEC.md':
        '# Checkout\n\n## Phase 1: Cart\n\n- [x] Add items\n\n## Phase 2: Pay\n\n- [ ] Charge\n\n## Test matrix\n\n| Phase | Test |\n|:-|-:|\n| 1 | cart adds |\n',
      'PROGRESS.md':
        '# Progress\n\n## Iteration 1\n\n**Expected:** 40 ms\n\n**Got:** 55 ms\n\n## Iteration 2\n\nTried a ~~cache~~ pool.\n',
      'docs/postmortems/2026-01-01-lost-jobs.md': '# Lost jobs\n\n## Root cause\n\nThe cap was read too early.\n',
    },
    {
      'src/queue.ts': QUEUE.replace('MAX_RETRIES', 'LIMIT'),
      'src/mail.ts': 'export const TIMEOUT = 60\n',
      'src/old.ts': null,
      'src/sender.ts': 'export const SENDER = "ops"\n',
    },
  )
}
