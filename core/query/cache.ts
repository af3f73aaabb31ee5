// The one cache. It lives in memory, and is read from and saved to a folder if it is given one.
import { randomUUID } from 'node:crypto'
import { mkdirSync, readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { digestOf } from '../digest.js'
import { unlessRefused } from '../errors.js'
import { memo, once } from '../memo.js'
import { packageRoot, packageVersion } from '../package-files.js'
import { Shelf } from './shelf.js'

/** Enough to switch between a few configs, or between the CLI and the library. */
const FILES_PER_SHELF = 4

/** The shelf that is never saved, for values that are no plain data. */
export const IN_MEMORY = 'memory'

/** A build writes the command anew, so a checkout that is being worked on never reads what an earlier build left. */
const buildStamp = once((): unknown => {
  const command = statSync(path.join(packageRoot(), 'dist/cli/main.js'), { throwIfNoEntry: false })
  return [packageVersion(), process.version, command?.ctimeMs]
})

/** A stamp stands for all that a shelf's keys leave unsaid, such as the config. */
export function stampOf(...settings: unknown[]): string {
  return digestOf(JSON.stringify([buildStamp(), settings])).slice(0, 16)
}

/** Keeps each shelf in a file named `NAME.STAMP`. A file that cannot be read or written only costs time. */
export class Cache {
  readonly #shelves = new Map<string, { readonly stamp: string; readonly shelf: Shelf }>()

  constructor(private readonly folder?: string) {}

  /** Only the shelf with the latest stamp stays in memory. */
  shelf(name: string, stamp: string): Shelf {
    if (this.#shelves.get(name)?.stamp !== stamp) this.#shelves.delete(name)
    return memo(this.#shelves, name, () => {
      const file = this.#fileOf(name, stamp)
      return { stamp, shelf: new Shelf(file ? unlessRefused(() => readFileSync(file)) : undefined) }
    }).shelf
  }

  /** Drops what was derived from any of these contents. */
  forget(contentIds: readonly string[]): void {
    const anyId = new RegExp(contentIds.join('|'))
    for (const { shelf } of this.#shelves.values()) shelf.drop((key) => anyId.test(key))
  }

  trim(): void {
    for (const { shelf } of this.#shelves.values()) shelf.trim()
  }

  /** The names of the shelves that have something to save. */
  unsaved(): string[] {
    return [...this.#shelves].flatMap(([name, { shelf }]) => (shelf.hasChanged ? name : []))
  }

  /** Other runs see the old file or the new one. The checksum, not a sync, guards against a crash. */
  save(isFitToKeep: (name: string) => boolean): void {
    for (const [name, { stamp, shelf }] of this.#shelves) {
      const file = this.#fileOf(name, stamp)
      if (!file || !shelf.hasChanged || !isFitToKeep(name)) continue
      shelf.hasChanged = false
      const draft = `${file}.${randomUUID()}`
      unlessRefused(() => {
        mkdirSync(path.dirname(file), { recursive: true })
        try {
          writeFileSync(draft, shelf.encode(), { flag: 'wx' })
          renameSync(draft, file)
        } finally {
          rmSync(draft, { force: true })
        }
        dropOldest(path.dirname(file), name)
      })
    }
  }

  #fileOf(name: string, stamp: string): string | undefined {
    return this.folder && name !== IN_MEMORY ? path.join(this.folder, `${name}.${stamp}`) : undefined
  }
}

/** That includes the drafts of runs that were killed. */
function dropOldest(folder: string, name: string): void {
  const files = readdirSync(folder)
    .filter((file) => file.startsWith(`${name}.`))
    .map((file) => path.join(folder, file))
    .map((file) => ({ file, time: statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0 }))
  for (const { file } of files.sort((a, b) => b.time - a.time).slice(FILES_PER_SHELF)) rmSync(file, { force: true })
}
