import { loadConfig } from '../core/lint/config/load.js'
import type { PresetName } from '../core/lint/config/types.js'
import { Project } from '../core/lint/project.js'
import type { ParserName } from '../core/markdown/parser.js'
import { Repository } from '../core/repo/repository.js'
import { PRESET_ROWS } from '../rules/presets/all.js'

export interface OpenOptions {
  /** A folder in the repository. The current one if left out. */
  readonly cwd?: string
  /** Takes the place of the config's preset. */
  readonly preset?: PresetName
  readonly parser?: ParserName
  /** Judge the index, and report what it introduces over HEAD. */
  readonly staged?: boolean
  /** Report what the working tree introduces over its merge base with this ref. */
  readonly since?: string
  /** False to neither read nor write the cache. */
  readonly cache?: boolean
  /** Commands that start with one of these, by whole words, are really run. */
  readonly allowRun?: readonly string[]
  readonly now?: Date
}

// PLACEHOLDER: staged, since, cache and allowRun
/** Opens the repository around a folder for as long as `use` runs. */
export async function withProject<Result>(
  options: OpenOptions,
  use: (project: Project) => Promise<Result>,
): Promise<Result> {
  const repository = await Repository.open(options.cwd ?? process.cwd())
  try {
    const snapshot = await repository.worktree()
    const loaded = await loadConfig(
      snapshot,
      PRESET_ROWS.map(({ rule }) => rule),
    )
    const config = { ...loaded, preset: options.preset ?? loaded.preset }
    return await use(new Project({ repository, snapshot, config, now: options.now, parser: options.parser }))
  } finally {
    repository.close()
  }
}
