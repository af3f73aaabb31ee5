import { memo, oncePer } from '../memo.js'
import type { Content } from '../repo/content.js'
import type { Shelf } from './shelf.js'
import type { View } from './view.js'

/** A path in the view, or a version from history. */
export type FileOrVersion = string | { readonly path: string; readonly contentId: string }

/**
 * A function of some files' content, which is kept by their ids, whatever their paths and commits. It rejects with an
 * `UnreadableError` if it has to read one and cannot.
 * @param name of its file in the cache
 * @param compute takes and gives plain data. Of the settings it may use those that say how documents are read.
 */
export function derivation<Settings, Args extends unknown[], Value>(
  name: string,
  compute: (contents: readonly [Content, ...Content[]], settings: Settings, ...args: Args) => Value | Promise<Value>,
): (view: View<Settings>, files: readonly [FileOrVersion, ...FileOrVersion[]], ...args: Args) => Promise<Value> {
  return async (view, files, ...args) => {
    const { cache, stamps, settings } = view.revision.environment
    const read = (file: FileOrVersion): Promise<Content> =>
      typeof file === 'string' ? view.read(file) : view.revision.load(file.path, file.contentId)
    let key = args.length > 0 ? JSON.stringify(args) : ''
    for (const file of files) {
      key += typeof file === 'string' ? ((await view.contentId(file)) ?? (await read(file)).id) : file.contentId
    }
    const shelf = cache.shelf(name, stamps.derived)
    const kept = shelf.get<Value>(key)
    if (kept) return kept.value
    const contents = (await Promise.all(files.map(read))) as [Content, ...Content[]]
    const derive = async (): Promise<Value> => {
      const value = (shelf.get<Value>(key) ?? { value: await compute(contents, settings, ...args) }).value
      shelf.set(key, value)
      return value
    }
    const pending = pendingFor(shelf)
    return memo(pending, key, () => derive().finally(() => pending.delete(key))) as Promise<Value>
  }
}

/** What is being derived just now, so that nothing is derived twice. */
const pendingFor = oncePer<Shelf, Map<string, Promise<unknown>>>(() => new Map())
