import { closeSync, constants, fstatSync, openSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { LRUCache } from 'lru-cache'
import { UnreadableError, errorCodeOf } from '../errors.js'
import { megabytes } from '../wording.js'
import { Content, MAX_FILE_BYTES } from './content.js'
import type { Git } from './git.js'
import type { Entry } from './snapshot.js'

const KEPT_BYTES = 96 * 2 ** 20

/** Loads content from the disk or from git, and keeps what was used last, by id, for all snapshots of a repository. */
export class ContentStore {
  readonly #kept = new LRUCache<string, Content>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (content) => content.bytes.length + 200,
  })
  readonly #loading = new Map<string, Promise<Buffer | undefined>>()

  constructor(
    private readonly root: string,
    private readonly git: Git | undefined,
  ) {}

  /** @param id the content's id, if it is known without reading */
  fromDisk(entry: Entry, id: string | undefined): Content {
    const kept = id === undefined ? undefined : this.#kept.get(id)
    if (kept) return kept
    const bytes = readEntry(this.root, entry)
    return this.#keep(id === undefined ? Content.of(bytes) : new Content(id, bytes))
  }

  async fromGit(path: string, id: string): Promise<Content> {
    const kept = this.#kept.get(id)
    if (kept) return kept
    const loading = this.#loading.get(id) ?? this.#load(id)
    const bytes = await loading
    if (!bytes) throw new UnreadableError(path, 'has content that this clone lacks')
    refuseHuge(path, bytes.length)
    return this.#keep(new Content(id, bytes))
  }

  #load(id: string): Promise<Buffer | undefined> {
    const loading = Promise.resolve(this.git?.objects.read(id)).then((object) => {
      this.#loading.delete(id)
      return object?.data
    })
    this.#loading.set(id, loading)
    return loading
  }

  #keep(content: Content): Content {
    const kept = this.#kept.get(content.id)
    if (!kept) this.#kept.set(content.id, content)
    return kept ?? content
  }
}

// Synchronous, because for thousands of small files it is several times faster than the thread pool.
function readEntry(root: string, { path, type }: Entry): Buffer {
  let descriptor: number | undefined
  try {
    if (type === 'link') return readLink(join(root, path))
    descriptor = openSync(join(root, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    refuseHuge(path, fstatSync(descriptor).size)
    return readFileSync(descriptor)
  } catch (error) {
    const code = errorCodeOf(error)
    throw code === undefined ? error : new UnreadableError(path, `cannot be read (${code})`)
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}

function readLink(file: string): Buffer {
  try {
    return readlinkSync(file, 'buffer')
  } catch (error) {
    // With core.symlinks off, git checks a link out as a file that holds its target.
    if (errorCodeOf(error) === 'EINVAL') return readFileSync(file)
    throw error
  }
}

function refuseHuge(path: string, size: number): void {
  if (size > MAX_FILE_BYTES) {
    throw new UnreadableError(path, `is ${megabytes(size)}, past the limit of ${megabytes(MAX_FILE_BYTES)} for a file`)
  }
}
