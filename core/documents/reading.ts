// Turns one file's content into the models of the readers that want it.
import { UnreadableError } from '../errors.js'
import { MarkdownDocument } from '../markdown/document.js'
import { loadParser, type Parser, type ParserName } from '../markdown/parser.js'
import { once, oncePer } from '../memo.js'
import type { Content } from '../repo/content.js'
import { DocumentFile, isMarkdown, isYaml } from './file.js'
import type { Reader } from './reader.js'
import type { DocumentSettings } from './settings.js'
import { SharedModels } from './shared-models.js'

/** How the documents of a run are read. */
export interface ReadingSettings {
  readonly config: DocumentSettings & { readonly ignore: readonly string[] }
  readonly parser: ParserName
  /** Those that share one parse of each document, and whose models are saved. */
  readonly readers: readonly Reader<unknown>[]
}

/** All that was read out of one file. */
export interface Reading {
  readonly models?: Readonly<Record<string, unknown>>
  /** Why a file that a reader wants could not be read. It completes a sentence that starts with the path. */
  readonly unreadable?: string
  /** True if the snapshot cannot give its content, and its name does not tell that it matters. */
  readonly isSkipped?: true
}

const sharedIn = oncePer<ReadingSettings, SharedModels>(() => new SharedModels())
let lastReading: Promise<unknown> = Promise.resolve()

/** One at a time, so that each text and tree is garbage before the next is made. */
export function readDocument(
  path: string,
  content: Content,
  settings: ReadingSettings,
  readers?: readonly Reader<unknown>[],
): Promise<Reading> {
  const reading = lastReading.then(() =>
    readNow(path, content, settings, readers ?? settings.readers, readers ? new SharedModels() : sharedIn(settings)),
  )
  lastReading = reading.catch(() => undefined)
  return reading
}

async function readNow(
  path: string,
  content: Content,
  settings: ReadingSettings,
  readers: readonly Reader<unknown>[],
  shared: SharedModels,
): Promise<Reading> {
  const file = new DocumentFile(path, content, settings.config)
  const interested = wanting(readers, file)
  if (interested.length === 0) return {}
  if (content.isBinary) return { unreadable: 'is not text: it has NUL bytes and no UTF-16 byte order mark' }
  const parse = await parserFor(path, settings)
  try {
    const document = once(() => parse(file.text()))
    const models: Record<string, unknown> = {}
    for (const reader of interested) {
      const model = await shared.read(reader, document, file)
      if (model !== undefined) models[reader.id] = model
    }
    return Object.keys(models).length > 0 ? { models } : {}
  } catch (error) {
    if (error instanceof UnreadableError) return { unreadable: error.reason }
    throw error
  }
}

/** A document that is being typed in is asked for its models, then for its anchors, and then for what it restates. */
let lastParsed: { parser: Parser; document: MarkdownDocument } | undefined

const loadedParser = oncePer(({ parser }: ReadingSettings) => loadParser(parser))

export async function parserFor(path: string, settings: ReadingSettings): Promise<(text: string) => MarkdownDocument> {
  if (isYaml(path)) return (text) => MarkdownDocument.ofYaml(path, text)
  const parser = await loadedParser(settings)
  return (text) => {
    if (lastParsed?.parser !== parser || lastParsed.document.text !== text)
      lastParsed = { parser, document: MarkdownDocument.parse(path, text, parser) }
    return lastParsed.document
  }
}

export function wanting(readers: readonly Reader<unknown>[], file: DocumentFile): Reader<unknown>[] {
  const isMarkdownFile = isMarkdown(file.path)
  return readers.filter((reader) => (isMarkdownFile || (reader.readsYaml && isYaml(file.path))) && reader.wants(file))
}
