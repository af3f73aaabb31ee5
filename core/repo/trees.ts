import { UnreadableError } from '../errors.js'
import { memo, oncePer } from '../memo.js'
import type { Change } from './changes.js'
import type { ObjectStore } from './objects.js'
import { childOf, compareText, nameOf } from './paths.js'
import { entryOf, type Entry } from './snapshot.js'

export interface TreeItem {
  readonly mode: string
  readonly id: string
}

export type Tree = ReadonlyMap<string, TreeItem>

const SPACE = 0x20
const ZERO = 0x30
/** Git would take these for another path, or for the end of the request. */
const NO_PLAIN_PATH = /[\0\r\n]|(^|\/)\.{0,2}(\/|$)/

/** Git's tree objects, parsed once each. Commits share most of theirs, so another commit costs only what differs. */
export class TreeStore {
  readonly #trees = new Map<string, Promise<Tree>>()
  readonly #found = new Map<string, Promise<Tree | undefined>>()
  readonly #lists = oncePer<Tree, Map<string, readonly Entry[]>>(() => new Map())
  readonly #walks = oncePer<Tree, Map<string, Promise<readonly Entry[]>>>(() => new Map())

  constructor(private readonly objects: ObjectStore) {}

  /** @param name a tree's id, or `COMMIT^{tree}` */
  read(name: string, path: string): Promise<Tree> {
    return memo(this.#trees, name, async () => {
      const object = await this.objects.read(name)
      if (!object) throw new UnreadableError(path || '.', 'is a folder that this clone lacks')
      return parseTree(object.data, object.id.length / 2)
    })
  }

  /** The tree of a folder, or undefined if the root has no such folder. */
  async below(root: string, folder: string): Promise<Tree | undefined> {
    const names = folder === '' ? [] : folder.split('/')
    let tree = await this.read(root, '')
    for (const [depth, name] of names.entries()) {
      const id = asFolder(tree.get(name))?.id
      if (id === undefined) return undefined
      // Git goes down the rest of the way in one request. Where that finds nothing, the steps tell why.
      const rest = names.slice(depth + 1).join('/')
      const found = !this.#trees.has(id) && !NO_PLAIN_PATH.test(rest) && (await this.#direct(`${id}:${rest}`))
      if (found) return found
      tree = await this.read(id, names.slice(0, depth + 1).join('/'))
    }
    return tree
  }

  #direct(name: string): Promise<Tree | undefined> {
    return memo(this.#found, name, async () => {
      const object = await this.objects.find(name)
      if (object?.type !== 'tree') return undefined
      return memo(this.#trees, object.id, () => Promise.resolve(parseTree(object.data, object.id.length / 2)))
    })
  }

  /** The files that differ between two trees, as git would list them without renames and submodules. */
  async changesBetween(older: string | undefined, newer: string | undefined, folder = ''): Promise<Change[]> {
    if (older === newer) return []
    const treeOf = async (name: string | undefined): Promise<Tree> => (name ? this.read(name, folder) : new Map())
    const [before, after] = await Promise.all([treeOf(older), treeOf(newer)])
    const changes: Promise<Change[]>[] = []
    for (const name of new Set([...before.keys(), ...after.keys()])) {
      const [was, is] = [before.get(name), after.get(name)]
      if (was?.id === is?.id && was?.mode === is?.mode) continue
      const path = childOf(folder, name)
      const below = this.changesBetween(asFolder(was)?.id, asFolder(is)?.id, path)
      changes.push(below.then((inner) => [...changeOf(path, asFile(was), asFile(is)), ...inner]))
    }
    return (await Promise.all(changes)).flat()
  }

  /** What `Snapshot.list` gives where this tree is that folder. */
  list(tree: Tree, folder: string): readonly Entry[] {
    return memo(this.#lists(tree), folder, () =>
      Array.from(tree, ([name, item]) => entryOf(childOf(folder, name), item.mode, item.id)).sort((a, b) =>
        compareText(a.path, b.path),
      ),
    )
  }

  /** What `Snapshot.walk` gives where this tree is that folder. */
  walk(tree: Tree, folder: string): Promise<readonly Entry[]> {
    return memo(this.#walks(tree), folder, async () => {
      const entries = this.list(tree, folder)
      const folders = entries.filter((entry) => entry.type === 'folder')
      const below = await Promise.all(
        folders.map(async ({ path }) => this.walk(await this.read(tree.get(nameOf(path))?.id ?? '', path), path)),
      )
      const all: Entry[] = []
      let next = 0
      for (const entry of entries) {
        all.push(entry)
        if (entry.type === 'folder') for (const inner of below[next++] ?? []) all.push(inner)
      }
      return all
    })
  }
}

function asFolder(item: TreeItem | undefined): TreeItem | undefined {
  return item?.mode === '40000' ? item : undefined
}

/** A link counts as a file, and a submodule does not. */
export function asFile(item: TreeItem | undefined): TreeItem | undefined {
  return asFolder(item) || item?.mode === '160000' ? undefined : item
}

function changeOf(path: string, was: TreeItem | undefined, is: TreeItem | undefined): Change[] {
  if (!was && !is) return []
  const type = !was ? 'added' : !is ? 'deleted' : was.mode === is.mode ? 'modified' : 'retyped'
  return [{ path, type, before: was?.id, after: is?.id }]
}

/** Each item is `MODE NAME<nul>` and a binary id. */
function parseTree(data: Buffer, idBytes: number): Tree {
  const tree = new Map<string, TreeItem>()
  for (let start = 0; start < data.length;) {
    const space = data.indexOf(SPACE, start)
    const nul = data.indexOf(0, space)
    const end = nul + 1 + idBytes
    const mode = data.toString('latin1', data[start] === ZERO ? start + 1 : start, space)
    tree.set(data.toString('utf8', space + 1, nul), { mode, id: data.toString('hex', nul + 1, end) })
    start = end
  }
  return tree
}
