import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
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
      if (fs.lstatSync(path.join(root, step), { throwIfNoEntry: false })?.isSymbolicLink()) {
        throw new UserError(`${relative} was not written, because ${step} is a link.`)
      }
    }
    const file = path.join(root, relative)
    await fs.promises.mkdir(path.dirname(file), { recursive: true })
    try {
      // A draft in the git directory cannot be committed, even if the run is killed before it can clear up.
      replace(file, data, gitDirOf(root))
    } catch {
      // There may be none, or it may be read-only or on another disk.
      replace(file, data, path.dirname(file))
    }
  } catch (error) {
    const code = errorCodeOf(error)
    throw code === undefined ? error : new UserError(`${relative} could not be written (${code}), and is as it was.`)
  }
}

/** In a linked working tree or a submodule, `.git` is a file that names it. */
function gitDirOf(root: string): string {
  const dotGit = path.join(root, '.git')
  if (fs.statSync(dotGit).isDirectory()) return dotGit
  return path.resolve(root, fs.readFileSync(dotGit, 'utf8').replace('gitdir:', '').trim())
}

function replace(file: string, data: string | Buffer, draftFolder: string): void {
  const old = fs.statSync(file, { throwIfNoEntry: false })
  const draft = path.join(draftFolder, `.stilltrue-draft-${randomBytes(6).toString('hex')}`)
  const descriptor = fs.openSync(draft, 'wx', old?.mode)
  try {
    try {
      // One write may stop short on a full disk, and report no error. This goes on until all is written, or throws.
      fs.writeFileSync(descriptor, data)
      // A container that runs as root must not take the file from its owner.
      if (old && process.getuid?.() === 0) ifAllowed(() => fs.fchownSync(descriptor, old.uid, old.gid))
      if (old) ifAllowed(() => fs.fchmodSync(descriptor, old.mode))
      fs.fsyncSync(descriptor)
    } finally {
      fs.closeSync(descriptor)
    }
    fs.renameSync(draft, file)
  } finally {
    fs.rmSync(draft, { force: true })
  }
}

/** Some disks have no owners or modes. */
function ifAllowed(change: () => void): void {
  try {
    change()
  } catch (error) {
    if (!['EPERM', 'EINVAL', 'ENOSYS', 'ENOTSUP'].includes(errorCodeOf(error) ?? '')) throw error
  }
}
