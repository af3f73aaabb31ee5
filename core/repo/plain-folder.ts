import { readFileSync, readdirSync, type Dirent } from 'node:fs'
import { join } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import type { ListedFile } from './listed-snapshot.js'
import { fileOnDisk } from './listings.js'
import { childOf, isWithin } from './paths.js'
import { entryOf } from './snapshot.js'

/** The library recurses once for each name of a path, and a document can name a path of any depth. */
const MOST_NAMES = 256

/** A folder without git. Its `.gitignore` files still count, so that secrets and build output stay unread. */
export class PlainFolder {
  readonly files = new Map<string, ListedFile>()
  /** Outer folders come before inner ones, whose rules win. */
  readonly #rules: { readonly folder: string; readonly rules: Ignore }[] = [
    { folder: '', rules: ignore().add('node_modules/') },
  ]

  constructor(private readonly root: string) {
    this.#scan('')
  }

  isIgnored(path: string): boolean {
    const start = path.split('/', MOST_NAMES).join('/')
    return this.#ignores(start) || this.#ignores(`${start}/`)
  }

  #ignores(path: string): boolean {
    let ignored = false
    for (const { folder, rules } of this.#rules) {
      const relative = folder === '' ? path : path.slice(folder.length + 1)
      if (!isWithin(folder, path) || !ignore.isPathValid(relative)) continue
      const verdict = rules.test(relative)
      ignored = verdict.ignored || (ignored && !verdict.unignored)
    }
    return ignored
  }

  #scan(folder: string): void {
    const children = this.#children(folder)
    if (folder !== '' && children.some((child) => child.name === '.git')) {
      this.files.set(folder, { ...entryOf(folder, '160000'), id: undefined, onDisk: true })
      return
    }
    if (children.some((child) => child.name === '.gitignore' && child.isFile())) {
      const rules = ignore({ ignorecase: false }).add(readFileSync(join(this.root, folder, '.gitignore'), 'utf8'))
      this.#rules.push({ folder, rules })
    }
    for (const child of children) {
      const path = childOf(folder, child.name)
      if (child.name === '.git' || this.#ignores(child.isDirectory() ? `${path}/` : path)) continue
      if (child.isDirectory()) {
        this.#scan(path)
        continue
      }
      const file = fileOnDisk(this.root, path)
      if (file) this.files.set(path, file)
    }
  }

  #children(folder: string): Dirent[] {
    try {
      return readdirSync(join(this.root, folder), { withFileTypes: true })
    } catch (error) {
      // Git too passes over a folder that it may not open.
      if (folder === '') throw error
      return []
    }
  }
}
