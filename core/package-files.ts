import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { once } from './memo.js'

/** The folder of stilltrue's own package.json, from the source and from any bundle alike. */
export const packageRoot = once((): string => {
  let folder = path.dirname(fileURLToPath(import.meta.url))
  while (!existsSync(path.join(folder, 'package.json')) && path.dirname(folder) !== folder)
    folder = path.dirname(folder)
  return folder
})

/** A file that ships with the package, such as a rule's page. */
export function readPackageFile(relative: string): string {
  return readFileSync(path.join(packageRoot(), relative), 'utf8')
}

export const packageVersion = once(
  (): string => (JSON.parse(readPackageFile('package.json')) as { version: string }).version,
)
