// What results depend on besides their keys.
import { readFileSync, readdirSync, statSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { once } from '../../memo.js'
import { packageVersion } from '../../package-files.js'
import type { Git } from '../../repo/git.js'
import { unlessRefused } from './folder.js'

/** A build writes every file of the bundle anew, and names them by their content. */
export const buildStamp = once((): unknown => {
  const file = fileURLToPath(import.meta.url)
  return [packageVersion(), process.version, statSync(file).mtimeMs, readdirSync(path.dirname(file))]
})

/** The packs that a partial clone has fetched. What it lacks can only arrive in another. None for a whole clone. */
export function promisedPacks({ commonDir }: Git): string[] {
  const own = path.join(commonDir, 'objects')
  const borrowed = unlessRefused(() => readFileSync(path.join(own, 'info', 'alternates'), 'utf8')) ?? ''
  return [own, ...borrowed.split('\n').filter(Boolean)]
    .flatMap((store) => unlessRefused(() => readdirSync(path.resolve(own, store, 'pack'))) ?? [])
    .filter((name) => name.endsWith('.promisor'))
}
