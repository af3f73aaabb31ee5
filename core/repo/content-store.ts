import { createHash } from 'node:crypto'
import { closeSync, constants, existsSync, fstatSync, lstatSync, openSync, readFileSync, readlinkSync } from 'node:fs'
import { join } from 'node:path'
import { LRUCache } from 'lru-cache'
import { UnreadableError, errorCodeOf } from '../errors.js'
import { memo } from '../memo.js'
import { megabytes } from '../wording.js'
import { Content, MAX_FILE_BYTES } from './content.js'
import type { Git } from './git.js'
import type { ListedFile } from './listed-snapshot.js'

const KEPT_BYTES = 96 * 2 ** 20
const KEPT_DRAFTS = 20
const LFS_POINTER = /^version https:\/\/git-lfs\.github\.com\/spec\/v1\r?\n(?:.*\n)*?oid sha256:([0-9a-f]{64})/

/** Loads content from the disk or from git, and keeps what was used last, by id, for all snapshots of a repository. */
export class ContentStore {
  readonly #kept = new LRUCache<string, Content>({
    maxSize: KEPT_BYTES,
    sizeCalculation: (content) => content.bytes.length + 200,
  })
  readonly #drafts = new LRUCache<string, Content>({ max: KEPT_DRAFTS })
  readonly #loading = new Map<string, Promise<Buffer | undefined>>()

  constructor(
    private readonly root: string,
    private readonly git: Git | undefined,
  ) {}

  /** Undefined if the file no longer has the content that its id stands for. */
  fromDisk(file: ListedFile, listedAt: number): Content | undefined {
    const kept = file.id === undefined ? undefined : this.#kept.get(file.id)
    if (kept) return kept
    const { bytes, changedAt } = readEntry(this.root, file)
    if (file.id === undefined || file.isUnhashed) {
      const content = this.#keepUnlessPointer(file.path, Content.of(bytes))
      return content.id === (file.id ?? content.id) ? content : undefined
    }
    const isChanged = changedAt > listedAt && changedAt <= Date.now() + 1
    return isChanged ? undefined : this.#keepUnlessPointer(file.path, new Content(file.id, bytes))
  }

  async fromGit(path: string, id: string): Promise<Content> {
    const content = await this.ifKnown(path, id)
    if (content) return content
    this.git?.objects.noteLack(id)
    throw new UnreadableError(path, 'has content that this clone lacks')
  }

  /** For an id that git may never have been given, such as that of a file as it once was on disk. */
  async ifKnown(path: string, id: string): Promise<Content | undefined> {
    const kept = this.#kept.get(id) ?? this.#drafts.get(id)
    if (kept) return kept
    const bytes = await (this.#loading.get(id) ?? this.#load(id))
    if (!bytes) return undefined
    refuseHuge(path, bytes.length)
    return this.#keepUnlessPointer(path, new Content(id, bytes))
  }

  /** Git holds only a pointer to a file in Git LFS. The file itself is in the LFS store or the working tree, or nowhere. */
  #keepUnlessPointer(path: string, content: Content): Content {
    const hash = content.bytes.length < 1024 ? LFS_POINTER.exec(content.bytes.toString('latin1'))?.[1] : undefined
    if (hash === undefined || !this.git) return this.keep(content)
    const stored = join(this.git.commonDir, 'lfs', 'objects', hash.slice(0, 2), hash.slice(2, 4))
    for (const [folder, name] of [
      [stored, hash],
      [this.root, path],
    ] as const) {
      const bytes = existsSync(join(folder, name)) ? readEntry(folder, { path: name, type: 'file' }).bytes : undefined
      if (bytes && createHash('sha256').update(bytes).digest('hex') === hash)
        return this.keep(new Content(content.id, bytes))
    }
    throw new UnreadableError(path, 'is in Git LFS, and this clone lacks its content')
  }

  #load(id: string): Promise<Buffer | undefined> {
    const loading = Promise.resolve(this.git?.objects.find(id)).then((object) => {
      this.#loading.delete(id)
      return object?.data
    })
    this.#loading.set(id, loading)
    return loading
  }

  /** For a text that is in no file. An editor makes one with each keystroke, so only the last few are kept. */
  keepDraft(content: Content): Content {
    return this.#kept.get(content.id) ?? memo<string, Content>(this.#drafts, content.id, () => content)
  }

  keep(content: Content): Content {
    const kept = this.#kept.get(content.id)
    if (!kept) this.#kept.set(content.id, content)
    return kept ?? content
  }
}

// Synchronous, because for thousands of small files it is several times faster than the thread pool.
function readEntry(
  root: string,
  { path, type }: Pick<ListedFile, 'path' | 'type'>,
): { bytes: Buffer; changedAt: number } {
  let descriptor: number | undefined
  try {
    if (type === 'link') return { bytes: readLink(join(root, path)), changedAt: lstatSync(join(root, path)).ctimeMs }
    descriptor = openSync(join(root, path), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK)
    const { size, ctimeMs } = fstatSync(descriptor)
    refuseHuge(path, size)
    return { bytes: readFileSync(descriptor), changedAt: ctimeMs }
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
