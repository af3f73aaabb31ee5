import { createHash } from 'node:crypto'
import { dayOf } from '../../core/dates.js'
import { messageOf } from '../../core/errors.js'
import { currentTime } from '../../core/lint/project.js'
import { Repository } from '../../core/repo/repository.js'
import { withProject } from '../open-project.js'
import type { Routes } from './routes.js'
import { Site, type SiteOptions } from './site.js'
import { RepositoryWatcher } from './watch.js'

export interface LiveState {
  /** Differs whenever the files, HEAD or the day do. */
  readonly revision: string
  /** The last site that could be made. */
  readonly site?: Site
  /** Why none can be made from the repository as it stands. */
  readonly problem?: string
}

/** How long the last site stays open for the pages that it is still rendering. */
const HANDOVER_MS = 10_000

/** The site of a repository that is being worked on. */
export class LiveSite {
  state: LiveState = { revision: '' }
  readonly #watcher = new RepositoryWatcher(() => this.#schedule())
  readonly #open = new Map<Site, () => void>()
  #work = Promise.resolve()
  #isQueued = false
  #isClosed = false

  constructor(
    private readonly options: SiteOptions,
    private readonly routes: Routes,
    private readonly onChange: (state: LiveState) => void,
  ) {}

  /** Rejects if there is no repository to watch. A fault in one, such as a broken config, becomes the state's problem. */
  async start(): Promise<void> {
    const first = this.#refresh()
    this.#work = first.catch(() => undefined)
    await first
  }

  async close(): Promise<void> {
    this.#isClosed = true
    this.#watcher.close()
    await this.#work
    for (const release of this.#open.values()) release()
  }

  /** One refresh runs at a time, and all changes made meanwhile share the next. */
  #schedule(): void {
    if (this.#isQueued) return
    this.#isQueued = true
    this.#work = this.#work.then(async () => {
      this.#isQueued = false
      if (this.#isClosed) return
      await this.#refresh().catch((error) =>
        this.#set({ ...this.state, revision: 'failed', problem: messageOf(error) }),
      )
    })
  }

  async #refresh(): Promise<void> {
    const revision = await this.#survey()
    if (revision === this.state.revision) return
    const last = this.state.site
    try {
      this.#set({ revision, site: await this.#load() })
      if (last) setTimeout(() => this.#open.get(last)?.(), HANDOVER_MS).unref()
    } catch (error) {
      this.#set({ revision, site: last, problem: messageOf(error) })
    }
  }

  /** Watches whatever is new, and gives the revision. It reads no config, so it works while that is broken. */
  async #survey(): Promise<string> {
    const repository = await Repository.open(this.options.cwd ?? process.cwd())
    try {
      const snapshot = await repository.worktree()
      await this.#watcher.follow({ repository, snapshot })
      const hash = createHash('sha1').update(`${snapshot.commit} ${dayOf(this.options.now ?? currentTime())}`)
      for (const { path, type } of await snapshot.walk('')) {
        if (type !== 'folder') hash.update(`\0${path}\0${await snapshot.contentId(path)}`)
      }
      return hash.digest('hex').slice(0, 16)
    } finally {
      repository.close()
    }
  }

  #load(): Promise<Site> {
    return new Promise((resolve, reject) => {
      withProject(this.options, async (project) => {
        const site = await Site.load(project, this.routes)
        const released = new Promise<void>((release) => this.#open.set(site, release))
        resolve(site)
        await released
        this.#open.delete(site)
      }).catch(reject)
    })
  }

  #set(state: LiveState): void {
    this.state = state
    this.onChange(state)
  }
}
