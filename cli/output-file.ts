import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { UserError, errorCodeOf } from '../core/errors.js'
import { writeRepositoryFile } from '../core/repo/write-file.js'
import { unwritable } from './terminal.js'

/** Writes a file that a flag named. Below the current folder no link is followed, as a branch may have planted it. */
export async function writeOutputFile(typed: string, text: string, mode: 'replace' | 'append'): Promise<void> {
  const names = path.relative('.', typed).split(path.sep)
  try {
    if (names[0] === '..' || path.parse(process.cwd()).root === process.cwd() || path.isAbsolute(names.join('/'))) {
      mkdirSync(path.dirname(typed), { recursive: true })
      writeFileSync(typed, text, { flag: mode === 'append' ? 'a' : 'w' })
    } else {
      await writeRepositoryFile('.', names.join('/'), mode === 'append' ? textSoFar(typed) + text : text)
    }
  } catch (error) {
    throw error instanceof UserError ? error : unwritable(typed, error)
  }
}

function textSoFar(file: string): string {
  try {
    return readFileSync(file, 'utf8')
  } catch (error) {
    if (errorCodeOf(error) === 'ENOENT') return ''
    throw error
  }
}
