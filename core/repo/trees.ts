import { UnreadableError } from '../errors.js'
import { memo } from '../memo.js'
import type { ObjectStore } from './objects.js'

export interface TreeItem {
  readonly mode: string
  readonly id: string
}

export type Tree = ReadonlyMap<string, TreeItem>

const SPACE = 0x20

/** Git's tree objects, parsed once each. Commits share most of theirs, so another commit costs only what differs. */
export class TreeStore {
  readonly #trees = new Map<string, Promise<Tree>>()

  constructor(private readonly objects: ObjectStore) {}

  /** @param name a tree's id, or `COMMIT^{tree}` */
  read(name: string, path: string): Promise<Tree> {
    return memo(this.#trees, name, async () => {
      const object = await this.objects.read(name)
      if (!object) throw new UnreadableError(path || '.', 'is a folder that this clone lacks')
      return parseTree(object.data, object.id.length / 2)
    })
  }
}

/** Each item is `MODE NAME<nul>` and a binary id. */
function parseTree(data: Buffer, idBytes: number): Tree {
  const tree = new Map<string, TreeItem>()
  for (let start = 0; start < data.length;) {
    const space = data.indexOf(SPACE, start)
    const nul = data.indexOf(0, space)
    const end = nul + 1 + idBytes
    const mode = data.toString('latin1', start, space).replace(/^0/, '')
    tree.set(data.toString('utf8', space + 1, nul), { mode, id: data.toString('hex', nul + 1, end) })
    start = end
  }
  return tree
}
