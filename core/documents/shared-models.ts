import { memo } from '../memo.js'
import type { MarkdownDocument } from '../markdown/document.js'
import type { DocumentFile } from './file.js'
import type { Reader } from './reader.js'

/** A reader whose model is the same for copies of a document, as where skills are mirrored for several agents. */
export interface SharingReader<Model> extends Reader<Model> {
  /** All that `read` takes from the path. */
  takesFromPath(file: DocumentFile): string
}

export class SharedModels {
  readonly #models = new Map<string, unknown>()

  /** What `reader.read` gives. The document is not asked for if a copy has been read. */
  read(
    reader: Reader<unknown> | SharingReader<unknown>,
    document: () => MarkdownDocument,
    file: DocumentFile,
  ): unknown {
    const read = (): unknown => reader.read(document(), file)
    if (!('takesFromPath' in reader)) return read()
    return memo(this.#models, `${reader.id} ${file.content.id} ${reader.takesFromPath(file)}`, read)
  }
}
