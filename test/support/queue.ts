export const RUNBOOK = 'docs/runbook.md'
export const QUEUE = 'src/queue.ts'
export const GOOD_QUEUE = 'export const MAX_RETRIES = 5\nexport const BACKOFF_MS = 250\n'
export const BROKEN_QUEUE = 'export const LIMIT = 5\nexport const BACKOFF_MS = 250\n'

/** A document whose checks are these lines. The first stands on line 8. */
export const runbook = (...lines: string[]) =>
  `# Queue runbook\n\nDrain the queue before a deploy, and watch the workers take it up again.\n\n## Provenance\n\n\`\`\`sh\n${lines.join('\n')}\n\`\`\`\n`

export const grepFor = (name: string) => `grep -n ${name} ${QUEUE}`

/** The queue, and a runbook that looks for each of these names in it. */
export const queueWithChecks = (...names: string[]) => ({
  [QUEUE]: GOOD_QUEUE,
  [RUNBOOK]: runbook(...names.map(grepFor)),
})

/** `PATH:LINE RULE` for each finding that is not baselined. */
export const placesIn = ({ findings }) =>
  findings.filter(({ baselinedSince }) => !baselinedSince).map(({ path, line, rule }) => `${path}:${line} ${rule}`)
