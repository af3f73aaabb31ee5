import type { MarkdownDocument } from '../markdown/document.js'
import type { DocumentFile } from './file.js'
import type { Kind } from './settings.js'
import type { DocumentStore } from './store.js'

/**
 * Reads one model out of documents. Trees are dropped once they are read and models are cached, so a model is plain
 * JSON that depends on nothing but the file's path and content and the settings.
 */
export interface Reader<Model> {
  readonly id: string
  /** True if it is offered YAML files as well as Markdown. */
  readonly readsYaml?: boolean
  /** A quick look at the name and the bytes. A file that no reader wants is never parsed. */
  wants(file: DocumentFile): boolean
  /** Undefined if the document has no such model after all. */
  read(document: MarkdownDocument, file: DocumentFile): Model | undefined | Promise<Model | undefined>
  readonly kind?: {
    readonly name: Kind
    /** Why the document has the kind, as a clause such as "it is in an adr folder". Undefined if it does not. */
    why(model: Model, path: string, documents: DocumentStore): string | undefined | Promise<string | undefined>
  }
}
