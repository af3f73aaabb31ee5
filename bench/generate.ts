// Makes a repository of any size, with real history, in which some checks, citations and ADRs are wrong.
import { mkdirSync } from 'node:fs'
import { CHECKS_PER_RUNBOOK, adrText, guideText, runbookText, sourcePath, sourceText } from './generated-files.js'
import { git, outputOf } from './process.js'

export interface Size {
  /** Guides and ADRs. The runbooks that hold the checks come on top. */
  readonly documents: number
  readonly checks: number
  readonly sources: number
  readonly commits: number
}

export const USUAL_SIZE: Size = { documents: 300, checks: 200, sources: 500, commits: 1000 }

const FIRST_COMMIT = Date.UTC(2024, 0, 1, 12) / 1000
const YEAR = 365 * 24 * 3600

/** What happens to a source halfway through the history. */
const drifts = (source: number): boolean => source % 21 === 0
const moves = (source: number): boolean => source % 21 === 10

const write = (path: string, text: string): string => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`
const times = (length: number, make: (index: number) => string): string =>
  Array.from({ length }, (_, index) => make(index)).join('')

export function generate(folder: string, size: Size): void {
  mkdirSync(folder, { recursive: true })
  git(folder, 'init', '--initial-branch=main')
  const stream = times(size.commits, (commit) => {
    const time = FIRST_COMMIT + Math.floor((commit * YEAR) / size.commits)
    const subject = `Make change ${commit}`
    const header = `commit refs/heads/main\ncommitter Developer <developer@example.com> ${time} +0000\n`
    return `${header}data ${subject.length}\n${subject}\n${changesOf(commit, size)}\n`
  })
  outputOf(folder, ['git', 'fast-import', '--quiet'], stream)
  git(folder, 'reset', '--hard')
}

function changesOf(commit: number, { documents, checks, sources, commits }: Size): string {
  const halfway = Math.floor(commits / 2)
  const runbooks = Math.ceil(checks / CHECKS_PER_RUNBOOK)
  // A large prime spreads neighbouring numbers over the sources.
  const sourceFor = (index: number): number => (index * 7919) % sources
  const runbook = (index: number): string =>
    write(`docs/runbooks/runbook-${index}.md`, runbookText(index, commit, sourceFor))
  const source = (index: number): string => {
    const path = commit >= halfway && moves(index) ? `lib/unit${index}.ts` : sourcePath(index)
    return write(path, sourceText(index, commit, commit >= halfway && drifts(index)))
  }
  const document = (index: number): string =>
    index % 10 === 0
      ? write(`docs/adr/${String(index / 10 + 1).padStart(4, '0')}-queue.md`, adrText(index / 10 + 1))
      : write(`docs/guides/set${Math.floor(index / 50)}/guide-${index}.md`, guideText(index, sourceFor(index)))

  if (commit === 0) return times(sources, source) + times(documents, document) + times(runbooks, runbook)
  if (commit === halfway)
    return times(sources, (index) =>
      moves(index) ? `D ${sourcePath(index)}\n${source(index)}` : drifts(index) ? source(index) : '',
    )
  return source(sourceFor(commit)) + (commit % 20 === 0 ? runbook((commit / 20) % runbooks) : '')
}
