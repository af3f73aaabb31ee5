import { UnreadableError, unlessUnreadable } from '../errors.js'
import { matchesAny } from '../globs.js'
import { MarkdownDocument } from '../markdown/document.js'
import { loadParser, type Parser, type ParserName } from '../markdown/parser.js'
import { memo, once } from '../memo.js'
import type { Cache } from '../repo/cache.js'
import { Content } from '../repo/content.js'
import type { FileVersion } from '../repo/file-versions.js'
import type { Repository } from '../repo/repository.js'
import type { Snapshot } from '../repo/snapshot.js'
import { DocumentFile, isMarkdown, isYaml } from './file.js'
import type { Reader } from './reader.js'
import type { DocumentSettings, Kind } from './settings.js'
import { SharedModels } from './shared-models.js'

export interface DocumentStoreOptions {
  readonly repository: Repository
  readonly snapshot: Snapshot
  readonly readers: readonly Reader<unknown>[]
  readonly settings: DocumentSettings
  readonly ignore: readonly string[]
  readonly parser: ParserName
  readonly cache: Cache
}

export interface DocumentKind {
  readonly kind: Kind
  readonly why: string
}

/** All that was read out of one file. */
interface Reading {
  readonly models?: Readonly<Record<string, unknown>>
  /** Why a file that a reader wants could not be read. It completes a sentence that starts with the path. */
  readonly unreadable?: string
}

/** Enough to keep git busy, and few enough that their content does not pile up. */
const FILES_AT_ONCE = 256

/** The documents of a snapshot. Each is parsed at most once, for all readers together. */
export class DocumentStore {
  readonly #readings = new Map<string, Promise<Reading>>()
  readonly #past = new Map<string, Promise<Reading>>()
  readonly #shared = new SharedModels()
  readonly #all = new Map<Reader<unknown>, Promise<ReadonlyMap<string, unknown>>>()
  #lastReading: Promise<unknown> = Promise.resolve()

  constructor(private readonly options: DocumentStoreOptions) {}

  readonly parser = once((): Promise<Parser> => loadParser(this.options.parser))

  /** The Markdown and YAML files that config does not ignore, and those that it does. */
  readonly listing = once(async (): Promise<{ paths: readonly string[]; ignored: readonly string[] }> => {
    const listing = { paths: [] as string[], ignored: [] as string[] }
    for (const { path, type } of await this.options.snapshot.walk('')) {
      if (type === 'file' && (isMarkdown(path) || isYaml(path)))
        listing[this.isIgnored(path) ? 'ignored' : 'paths'].push(path)
    }
    return listing
  })

  isIgnored(path: string): boolean {
    return matchesAny(this.options.ignore, path) || /(^|\/)node_modules\//.test(path)
  }

  async model<Model>(reader: Reader<Model>, path: string): Promise<Model | undefined> {
    return (await this.#reading(path)).models?.[reader.id] as Model | undefined
  }

  /** By path, in the snapshot's order. */
  models<Model>(reader: Reader<Model>): Promise<ReadonlyMap<string, Model>> {
    const found = memo(this.#all, reader, async () => {
      const models = new Map<string, unknown>()
      for (const [path, reading] of await this.#everything()) {
        if (reading.models && reader.id in reading.models) models.set(path, reading.models[reader.id])
      }
      return models
    })
    return found as Promise<ReadonlyMap<string, Model>>
  }

  /** The model that an earlier version of a document had. It is read under `path`, so a rename changes no kind. */
  async modelOf<Model>(reader: Reader<Model>, path: string, version: FileVersion): Promise<Model | undefined> {
    const { repository, snapshot, cache } = this.options
    if (version.contentId === (await snapshot.contentId(path))) return this.model(reader, path)
    const key = `past ${reader.id} ${version.contentId} ${path}`
    const load = (): Promise<Content> => repository.contents.fromGit(version.path, version.contentId)
    const reading = memo(this.#past, key, () =>
      cache.fixed(key, async () => this.#read(path, await load(), [reader])).catch(unlessUnreadable<Reading>({})),
    )
    return (await reading).models?.[reader.id] as Model | undefined
  }

  async kindsOf(path: string): Promise<DocumentKind[]> {
    const { models } = await this.#reading(path)
    const kinds: DocumentKind[] = []
    for (const { id, kind } of models ? this.options.readers : []) {
      const why = kind && models?.[id] !== undefined ? await kind.why(models[id], path, this) : undefined
      if (kind && why !== undefined) kinds.push({ kind: kind.name, why })
    }
    return kinds
  }

  /** The documents that could not be read, each with a clause that follows its path and says why. */
  async unreadable(): Promise<ReadonlyMap<string, string>> {
    const readings = [...(await this.#everything())]
    return new Map(readings.flatMap(([path, { unreadable }]) => (unreadable ? [[path, unreadable]] : [])))
  }

  /** The documents that some reader found something in, or could not read. */
  async known(): Promise<readonly string[]> {
    return [...(await this.#everything()).keys()]
  }

  /** A fresh parse, for those who need more than a model holds. Rejects with an `UnreadableError`. */
  async parse(path: string): Promise<MarkdownDocument> {
    return (await this.#parserFor(path))((await this.options.snapshot.read(path)).text())
  }

  readonly #everything = once(async (): Promise<ReadonlyMap<string, Reading>> => {
    const { paths } = await this.listing()
    const readings = new Map<string, Reading>()
    for (let start = 0; start < paths.length; start += FILES_AT_ONCE) {
      const batch = paths.slice(start, start + FILES_AT_ONCE)
      for (const [index, reading] of (await Promise.all(batch.map((path) => this.#reading(path)))).entries()) {
        if (reading.models || reading.unreadable) readings.set(batch[index] ?? '', reading)
      }
    }
    return readings
  })

  #reading(path: string): Promise<Reading> {
    return memo(this.#readings, path, async () => {
      const { snapshot, cache, readers } = this.options
      const read = async (): Promise<Reading> => this.#read(path, await snapshot.read(path), readers)
      try {
        const id = await snapshot.contentId(path)
        if (id === undefined && (await snapshot.entry(path))?.type !== 'file') return {}
        return await (id === undefined ? read() : cache.fixed(`models ${id} ${path}`, read))
      } catch (error) {
        if (!(error instanceof UnreadableError)) throw error
        // With no content to go by, only a telling name makes it a document.
        const file = new DocumentFile(path, Content.of(Buffer.alloc(0)), this.options.settings)
        return wanting(readers, file).length > 0 ? { unreadable: error.reason } : {}
      }
    })
  }

  /** One at a time, so that each text and tree is garbage before the next is made. */
  #read(path: string, content: Content, readers: readonly Reader<unknown>[]): Promise<Reading> {
    const reading = this.#lastReading.then(() => this.#readNow(path, content, readers))
    this.#lastReading = reading.catch(() => undefined)
    return reading
  }

  async #readNow(path: string, content: Content, readers: readonly Reader<unknown>[]): Promise<Reading> {
    const file = new DocumentFile(path, content, this.options.settings)
    const interested = wanting(readers, file)
    if (interested.length === 0) return {}
    if (content.isBinary) return { unreadable: 'is not text: it has NUL bytes and no UTF-16 byte order mark' }
    const parse = await this.#parserFor(path)
    try {
      const document = once(() => parse(file.text()))
      const models: Record<string, unknown> = {}
      for (const reader of interested) {
        const model = await this.#shared.read(reader, document, file)
        if (model !== undefined) models[reader.id] = model
      }
      return Object.keys(models).length > 0 ? { models } : {}
    } catch (error) {
      if (error instanceof UnreadableError) return { unreadable: error.reason }
      throw error
    }
  }

  async #parserFor(path: string): Promise<(text: string) => MarkdownDocument> {
    if (isYaml(path)) return (text) => MarkdownDocument.ofYaml(path, text)
    const parser = await this.parser()
    return (text) => MarkdownDocument.parse(path, text, parser)
  }
}

function wanting(readers: readonly Reader<unknown>[], file: DocumentFile): Reader<unknown>[] {
  const isMarkdownFile = isMarkdown(file.path)
  return readers.filter((reader) => (isMarkdownFile || (reader.readsYaml && isYaml(file.path))) && reader.wants(file))
}
