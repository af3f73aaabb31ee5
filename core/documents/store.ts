import { UnreadableError, unlessUnreadable } from '../errors.js'
import { matchesAny } from '../globs.js'
import type { MarkdownDocument } from '../markdown/document.js'
import { loadParser, type Parser } from '../markdown/parser.js'
import { memo, oncePer } from '../memo.js'
import { derivation } from '../query/derivation.js'
import { query } from '../query/query.js'
import { View } from '../query/view.js'
import { Content } from '../repo/content.js'
import type { FileVersion } from '../repo/file-versions.js'
import { DOCUMENT_EXTENSIONS, DocumentFile, isMarkdown } from './file.js'
import type { Reader } from './reader.js'
import { parserFor, readDocument, wanting, type Reading, type ReadingSettings } from './reading.js'
import type { Kind } from './settings.js'

export interface DocumentKind {
  readonly kind: Kind
  readonly why: string
}

/** A view that also reads documents. Kinds of claim are given one. */
export class DocumentView<Settings extends ReadingSettings = ReadingSettings> extends View<Settings> {
  #documents: DocumentStore | undefined

  get documents(): DocumentStore {
    return (this.#documents ??= new DocumentStore(this))
  }

  get settings(): Settings {
    return this.revision.environment.settings
  }
}

/** The documents of a view. Each is parsed at most once, for all readers together. */
export class DocumentStore {
  constructor(readonly view: DocumentView) {}

  /** The Markdown and YAML files that config does not ignore, and those that it does. */
  listing(): Promise<{ paths: readonly string[]; ignored: readonly string[] }> {
    return listingOf(this.view)
  }

  parser(): Promise<Parser> {
    return loadParser(this.view.settings.parser)
  }

  isIgnored(path: string): boolean {
    return matchesAny(this.view.settings.config.ignore, path) || /(^|\/)node_modules\//.test(path)
  }

  async model<Model>(reader: Reader<Model>, path: string): Promise<Model | undefined> {
    const reading = this.#isBuiltIn(reader) ? readingOf(this.view, path) : readingBy(reader)(this.view, path)
    return (await reading).models?.[reader.id] as Model | undefined
  }

  /** The documents that have a reader's model, in the snapshot's order. */
  async pathsOf(reader: Reader<unknown>): Promise<readonly string[]> {
    if (!this.#isBuiltIn(reader)) return [...(await this.models(reader)).keys()]
    return (await contentsOf(this.view)).byReader[reader.id] ?? []
  }

  /** By path, in the snapshot's order. */
  async models<Model>(
    reader: Reader<Model>,
    isWanted?: (path: string) => unknown,
  ): Promise<ReadonlyMap<string, Model>> {
    const all = this.#isBuiltIn(reader) ? await this.pathsOf(reader) : (await this.listing()).paths
    const paths = isWanted ? all.filter(isWanted) : all
    const models = await inBatches(paths, (path) => this.model(reader, path))
    return new Map(paths.flatMap((path, index) => (models[index] === undefined ? [] : [[path, models[index]]])))
  }

  /** The model that an earlier version of a document had. It is read under `path`, so a rename changes no kind. */
  async modelOf<Model>(
    reader: Reader<Model>,
    path: string,
    version: Pick<FileVersion, 'path' | 'contentId'>,
  ): Promise<Model | undefined> {
    if (version.contentId === (await this.view.contentId(path))) return this.model(reader, path)
    const { revision, settings } = this.view
    const reading = this.#isBuiltIn(reader)
      ? pastReading(this.view, [version], path, reader.id)
      : revision
          .load(version.path, version.contentId)
          .then((content) => readDocument(path, content, settings, [reader]))
    return (await reading.catch(unlessUnreadable<Reading>({}))).models?.[reader.id] as Model | undefined
  }

  async kindsOf(path: string): Promise<DocumentKind[]> {
    const { models } = await readingOf(this.view, path)
    const kinds: DocumentKind[] = []
    for (const { id, kind } of models ? this.view.settings.readers : []) {
      const why = kind && models?.[id] !== undefined ? await kind.why(models[id], path, this) : undefined
      if (kind && why !== undefined) kinds.push({ kind: kind.name, why })
    }
    return kinds
  }

  /** The documents that could not be read, each with a clause that follows its path and says why. */
  async unreadable(): Promise<ReadonlyMap<string, string>> {
    return new Map((await contentsOf(this.view)).unreadable)
  }

  /** The Markdown files that this clone lacks, as outside the cone of a sparse one, less those that are `unreadable`. */
  async skipped(): Promise<readonly string[]> {
    return (await contentsOf(this.view)).skipped
  }

  /** The documents that some reader found something in, or could not read. */
  async known(): Promise<readonly string[]> {
    return (await contentsOf(this.view)).known
  }

  /** A fresh parse, for those who need more than a model holds. Rejects with an `UnreadableError`. */
  async parse(path: string): Promise<MarkdownDocument> {
    return (await parserFor(path, this.view.settings))((await this.view.read(path)).text())
  }

  #isBuiltIn(reader: Reader<unknown>): boolean {
    return this.view.settings.readers.includes(reader)
  }
}

const listingOf = query('documents', async (view: DocumentView) => {
  const listing = { paths: [] as string[], ignored: [] as string[] }
  for (const { path } of await view.filesOfType(DOCUMENT_EXTENSIONS))
    listing[view.documents.isIgnored(path) ? 'ignored' : 'paths'].push(path)
  return listing
})

/** Which documents there are of each sort. With this, a run that needs few models loads no others. */
const contentsOf = query('contents', async (view: DocumentView) => {
  const { paths } = await listingOf(view)
  const readings = await inBatches(paths, (path) => readingOf(view, path))
  const byReader = new Map<string, string[]>()
  const contents = { known: [] as string[], unreadable: [] as [string, string][], skipped: [] as string[] }
  paths.forEach((path, index) => {
    const { models, unreadable, isSkipped } = readings[index] ?? {}
    for (const id of Object.keys(models ?? {})) memo(byReader, id, () => []).push(path)
    if (models ?? unreadable) contents.known.push(path)
    if (unreadable) contents.unreadable.push([path, unreadable])
    if (isSkipped && isMarkdown(path)) contents.skipped.push(path)
  })
  return { ...contents, byReader: Object.fromEntries(byReader) }
})

const presentReading = derivation('models', ([content], settings: ReadingSettings, path: string) =>
  readDocument(path, content, settings),
)

const pastReading = derivation('past', ([content], settings: ReadingSettings, path: string, readerId: string) => {
  const readers = settings.readers.filter(({ id }) => id === readerId)
  return readDocument(path, content, settings, readers)
})

const readingsIn = oncePer<DocumentView, Map<string, Promise<Reading>>>(() => new Map())

/** Each claim of a document asks for it, mostly through one view. */
function readingOf(view: DocumentView, path: string): Promise<Reading> {
  return memo(readingsIn(view), path, () => readingNow(view, path))
}

async function readingNow(view: DocumentView, path: string): Promise<Reading> {
  try {
    return await presentReading(view, [path], path)
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error
    if ((await view.entry(path))?.type !== 'file') return {}
    // With no content to go by, only a telling name makes it a document.
    const file = new DocumentFile(path, Content.of(Buffer.alloc(0)), view.settings.config)
    return wanting(view.settings.readers, file).length > 0 ? { unreadable: error.reason } : { isSkipped: true }
  }
}

/** A plugin's code may differ in the next run, so its models are not saved. */
const readingBy = oncePer((reader: Reader<unknown>) =>
  query(
    `model of ${reader.id}`,
    (view: DocumentView, path: string) =>
      view
        .read(path)
        .then((content) => readDocument(path, content, view.settings, [reader]), unlessUnreadable<Reading>({})),
    { isSaved: false },
  ),
)

/** Enough to keep git busy, and few enough that their content does not pile up. */
const FILES_AT_ONCE = 256

async function inBatches<Value>(paths: readonly string[], load: (path: string) => Promise<Value>): Promise<Value[]> {
  const values: Value[] = []
  for (let start = 0; start < paths.length; start += FILES_AT_ONCE)
    values.push(...(await Promise.all(paths.slice(start, start + FILES_AT_ONCE).map(load))))
  return values
}
