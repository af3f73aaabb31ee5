// The text of a generated repository's files. Each depends only on its number.

const FILES_PER_FOLDER = 25
export const CHECKS_PER_RUNBOOK = 10

const range = (length: number): number[] => Array.from({ length }, (_, index) => index)
const folderOf = (source: number): string => `src/area${Math.floor(source / FILES_PER_FOLDER)}`

export const sourcePath = (source: number): string => `${folderOf(source)}/unit${source}.ts`

/** A drifted source has lost the constant that checks look for. */
export function sourceText(source: number, revision: number, hasDrifted: boolean): string {
  const steps = range(20).map(
    (step) => `export function step${source}x${step}(load: number): number {\n  return load * ${step + 2}\n}\n`,
  )
  const constant = `export const ${hasDrifted ? 'CEILING' : 'LIMIT'}_${source}_MAX = ${source + 5}\n`
  return [constant, ...steps, `export const revision = ${revision}\n`].join('\n')
}

function paragraph(seed: number): string {
  const sentence = (index: number): string =>
    `Queue ${seed} hands batch ${index} to the **next** worker, which keeps it until the store has answered.`
  return range(5).map(sentence).join('\n')
}

function commandFor(check: number, source: number): string {
  const [file, constant] = [sourcePath(source), `LIMIT_${source}_MAX`]
  if (check % 50 === 9) return `grep -rl ${constant} src`
  const commands = [
    `grep -n ${constant} ${file}`,
    `grep -rn ${constant} ${folderOf(source)} --include='*.ts'`,
    `grep -nE 'step${source}x(1|2)\\(' ${file}`,
    `sed -n '1,5p' ${file}`,
    `ls ${file}`,
  ]
  return commands[check % commands.length] ?? ''
}

export function runbookText(runbook: number, revision: number, sourceFor: (check: number) => number): string {
  const rows = range(CHECKS_PER_RUNBOOK)
    .map((row) => runbook * CHECKS_PER_RUNBOOK + row)
    .map((check) => `| Unit ${sourceFor(check)} has a limit | \`${commandFor(check, sourceFor(check))}\` |`)
  return `# Runbook ${runbook}

${paragraph(runbook + revision)}

## Provenance and maintenance

Verified 2024-01-01.

| Fact | Re-verify with |
| --- | --- |
${rows.join('\n')}
`
}

export function guideText(guide: number, source: number): string {
  const sections = range(6).map((section) => `## Part ${section + 1}\n\n${paragraph(guide + section)}\n`)
  return `# Guide ${guide}

The work starts in \`${sourcePath(source)}\`, and \`step${source}x3\` (\`${sourcePath(source)}:15\`) scales it.

${sections.join('\n')}`
}

/** One in ten names no forces. */
export function adrText(adr: number): string {
  const forces = adr % 10 === 0 ? '' : '## Forces\n\n- Batches must survive a restart.\n- The store is slow.\n\n'
  return `# ADR-${adr}: Give queue ${adr} its own worker

Status: Accepted

## Context

${paragraph(adr)}

${forces}## Options

- One worker for all queues.
- A worker for each queue.

## Decision

Each queue has its own worker, so that a slow one holds up no other.

## Consequences

There are more processes to watch.
`
}
