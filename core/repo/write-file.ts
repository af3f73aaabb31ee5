import { lstatSync, mkdirSync } from 'node:fs'
import path from 'node:path'
import { UserError, errorCodeOf } from '../errors.js'

/**
 * Replaces or makes a file of the repository, all at once or not at all, and keeps its mode.
 * It refuses a way that leads through a link, which a stranger's branch could aim anywhere.
 */
export async function writeRepositoryFile(root: string, relative: string, data: string | Buffer): Promise<void> {
  const names = relative.split('/')
  try {
    for (const index of names.keys()) {
      const step = names.slice(0, index + 1).join('/')
      if (lstatSync(path.join(root, step), { throwIfNoEntry: false })?.isSymbolicLink()) {
        throw new UserError(`${relative} was not written, because ${step} is a link.`)
      }
    }
    const { default: writeAtomically } = await import('write-file-atomic')
    mkdirSync(path.dirname(path.join(root, relative)), { recursive: true })
    await writeAtomically(path.join(root, relative), data)
  } catch (error) {
    const code = errorCodeOf(error)
    throw code === undefined ? error : new UserError(`${relative} could not be written (${code}), and is as it was.`)
  }
}
