import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { onTestFinished } from 'vitest'
import { Repository } from '../../core/repo/repository.js'

/** Each path's text or bytes, `{ link }` for a link, or null to delete it. */
export type Files = Record<string, string | Buffer | { link: string } | null>

/** A folder that is removed when the test ends. */
export function temporaryFolder() {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'stilltrue-test-')))
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 }))
  return folder
}

/** A real folder or git repository for one test. Commit N is dated noon UTC on day N of 2026. */
export class Sandbox {
  readonly commits: string[] = []

  constructor(readonly root: string) {}

  write(files: Files) {
    for (const [name, content] of Object.entries(files)) {
      const file = path.join(this.root, name)
      fs.rmSync(file, { force: true, recursive: true })
      if (content === null) continue
      fs.mkdirSync(path.dirname(file), { recursive: true })
      if (typeof content === 'string' || Buffer.isBuffer(content)) fs.writeFileSync(file, content)
      else fs.symlinkSync(content.link, file)
    }
    return this
  }

  read(name: string) {
    return fs.readFileSync(path.join(this.root, name), 'utf8')
  }

  git(...args: string[]) {
    const date = new Date(Date.UTC(2026, 0, this.commits.length + 1, 12)).toISOString()
    const env = { ...process.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date }
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com']
    return execFileSync('git', [...identity, ...args], { cwd: this.root, env, encoding: 'utf8', stdio: 'pipe' }).trim()
  }

  stage(files: Files) {
    this.write(files).git('add', '-A')
    return this
  }

  /** Commits everything, and gives the commit's id. */
  commit(files: Files = {}, subject = `Change ${this.commits.length}`) {
    this.stage(files).git('commit', '-q', '--allow-empty', '-m', subject)
    const id = this.git('rev-parse', 'HEAD')
    this.commits.push(id)
    return id
  }

  /** A clone through a file URL, so that `--depth` and `--filter` apply. */
  clone(...flags: string[]) {
    const target = path.join(temporaryFolder(), 'clone')
    this.git('config', 'uploadpack.allowFilter', 'true')
    this.git('clone', '-q', ...flags, `file://${this.root}`, target)
    return new Sandbox(target)
  }

  /** The repository as it stands now, closed when the test ends. */
  async open() {
    const repository = await Repository.open(this.root)
    onTestFinished(() => repository.close())
    return repository
  }
}

export function plainFolder(files: Files = {}) {
  const root = path.join(temporaryFolder(), 'my project')
  fs.mkdirSync(root)
  return new Sandbox(root).write(files)
}

/** A git repository with one commit for each set of files. */
export function gitRepository(...commits: Files[]) {
  const sandbox = plainFolder()
  sandbox.git('init', '-q', '-b', 'main')
  for (const files of commits) sandbox.commit(files)
  return sandbox
}
