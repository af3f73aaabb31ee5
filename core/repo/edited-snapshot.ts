import type { Content } from './content.js'
import type { Snapshot } from './snapshot.js'

/** A snapshot in which some files that it has hold other content. */
export function withContents(snapshot: Snapshot, contents: ReadonlyMap<string, Content>): Snapshot {
  return {
    kind: snapshot.kind,
    root: snapshot.root,
    commit: snapshot.commit,
    git: () => snapshot.git(),
    entry: (path) => snapshot.entry(path),
    list: (folder) => snapshot.list(folder),
    walk: (folder) => snapshot.walk(folder),
    read: async (path) => contents.get(path) ?? snapshot.read(path),
    contentId: async (path) => contents.get(path)?.id ?? snapshot.contentId(path),
    isIgnored: (path) => snapshot.isIgnored(path),
  }
}
