import { memo, once } from '../memo.js'
import type { Change } from './changes.js'
import type { CommitLog } from './commit-log.js'
import type { Commit } from './commit.js'
import { extensionOf, nameOf } from './paths.js'
import type { Repository } from './repository.js'

/** One committed content of a file. */
export interface FileVersion {
  /** The commit that wrote it. A merge that took it whole from one side did not. */
  readonly commit: Commit
  readonly path: string
  readonly contentId: string
  /** True if a shallow clone hides what came before. */
  readonly isCutOff: boolean
  /** What it was made from, through renames: nothing for a new file, and several for a merge. */
  previous(): Promise<readonly FileVersion[]>
}

/** As git has it, a file that keeps half of another is that file renamed. */
const RENAME_SIMILARITY = 0.5
const MOST_RENAME_CANDIDATES = 30

/** The versions of files, found in the one commit log and shared by every history of the repository. */
export class FileVersions {
  readonly #at = new Map<string, Promise<FileVersion | undefined>>()
  readonly #written = new Map<string, FileVersion>()

  constructor(
    private readonly repository: Repository,
    private readonly log: CommitLog,
  ) {}

  /** The version of a file that a commit has. */
  at(commit: string, path: string): Promise<FileVersion | undefined> {
    return memo(this.#at, `${commit} ${path}`, () => this.#find(commit, path))
  }

  async #find(start: string, path: string): Promise<FileVersion | undefined> {
    const commit = await this.log.firstOnLine(start, ({ paths }) => paths.includes(path))
    const change = commit?.changes.get(path)
    if (!commit || !change?.after) return undefined
    const side = await this.#sideWith(commit, change)
    return side === undefined ? this.#version(commit, change, change.after) : this.#find(side, path)
  }

  async #sideWith(commit: Commit, { path, after }: Change): Promise<string | undefined> {
    for (const parent of commit.parents.slice(1)) {
      if ((await this.repository.at(parent).contentId(path)) === after) return parent
    }
    return undefined
  }

  #version(commit: Commit, change: Change, contentId: string): FileVersion {
    return memo(this.#written, `${commit.id} ${change.path}`, () => ({
      commit,
      path: change.path,
      contentId,
      isCutOff: this.repository.git?.shallowBoundary().has(commit.id) ?? false,
      previous: once(() => this.#previous(commit, change)),
    }))
  }

  async #previous(commit: Commit, change: Change): Promise<FileVersion[]> {
    const versions = await Promise.all(
      commit.parents.map(async (parent, index) => {
        const isThere = index === 0 ? change.before : await this.repository.at(parent).contentId(change.path)
        const path = isThere ? change.path : index === 0 ? await this.#renamedFrom(commit, change) : undefined
        return path === undefined ? undefined : this.at(parent, path)
      }),
    )
    return [...new Set(versions)].filter((version) => version !== undefined)
  }

  /** Compared here and not by git, which would need a process for each commit and dies on content that a clone lacks. */
  async #renamedFrom(commit: Commit, added: Change): Promise<string | undefined> {
    const deleted = [...commit.changes.values()].filter((change) => change.type === 'deleted')
    const exact = deleted.find((change) => change.before === added.after)
    if (exact) return exact.path
    const candidates = deleted
      .filter(({ path }) => extensionOf(path).slice(0, 3) === extensionOf(added.path).slice(0, 3))
      .map((change) => ({ change, likeness: likenessOfPaths(change.path, added.path) }))
      .sort((a, b) => b.likeness - a.likeness)
      .slice(0, MOST_RENAME_CANDIDATES)
    if (candidates.length === 0) return undefined
    const text = await this.#text(added.path, added.after)
    const lines = new Set(text.split('\n'))
    const scored = await Promise.all(
      candidates.map(async ({ change: { path, before } }) => {
        const former = await this.#text(path, before)
        const kept = former.split('\n').reduce((sum, line) => sum + (lines.has(line) ? line.length + 1 : 0), 0)
        return { path, similarity: kept / Math.max(former.length, text.length, 2) }
      }),
    )
    return scored.sort((a, b) => b.similarity - a.similarity).find((one) => one.similarity >= RENAME_SIMILARITY)?.path
  }

  async #text(path: string, id: string | undefined): Promise<string> {
    const content = await this.repository.contents.fromGit(path, id ?? '').catch(() => undefined)
    return content?.text() ?? ''
  }
}

function likenessOfPaths(a: string, b: string): number {
  const words = new Set(a.split(/[/._-]/))
  return b.split(/[/._-]/).filter((word) => words.has(word)).length + (nameOf(a) === nameOf(b) ? 2 : 0)
}
