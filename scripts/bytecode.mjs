// Runs the CLI's bundle as a hook would, in a throwaway repository, and saves the bytecode that V8 made on the way.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { createRequire } from 'node:module'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { Script } from 'node:vm'

const filename = path.resolve('dist/cli/bundle.cjs')
const script = new Script(fs.readFileSync(filename, 'latin1'), { filename })
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'stilltrue-build-'))

// A build can run inside one of the user's hooks, whose variables would aim git at their repository.
for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) delete process.env[name]
process.env.GIT_CONFIG_GLOBAL = path.join(folder, 'none')

const git = (/** @type {string[]} */ ...args) =>
  execFileSync('git', ['-c', 'user.name=build', '-c', 'user.email=build@example.com', ...args], {
    cwd: folder,
    stdio: 'ignore',
  })

/** @param {string[]} args */
function run(...args) {
  process.argv = [process.execPath, filename, ...args]
  script.runInThisContext()(createRequire(filename), pathToFileURL(filename).href)
  return new Promise((resolve) => process.once('beforeExit', resolve))
}

try {
  fs.mkdirSync(path.join(folder, 'src'))
  fs.writeFileSync(path.join(folder, 'src/a.js'), 'const LIMIT = 1\n')
  fs.writeFileSync(path.join(folder, 'stilltrue.config.yaml'), 'preset: recommended\nignore: [vendor]\n')
  fs.writeFileSync(
    path.join(folder, 'README.md'),
    '## Provenance\n\n- `src/a.js`: `grep -rn LIMIT src | wc -l`\n- `sed -n 1p src/a.js`\n',
  )
  git('init')
  git('add', '.')
  git('commit', '-m', 'Start')
  // Parsing is left to another process: a hook mostly finds its documents in the cache, and bytecode costs by its size.
  execFileSync(process.execPath, [path.resolve('dist/cli/main.js')], { cwd: folder, stdio: 'ignore' })
  process.chdir(folder)
  await run()
  fs.appendFileSync('src/a.js', 'use(other)\n')
  git('add', '.')
  await run('--staged')
  fs.writeFileSync(`${filename}.${process.version}-${process.platform}-${process.arch}.bin`, script.createCachedData())
} finally {
  process.chdir(path.dirname(filename))
  fs.rmSync(folder, { recursive: true, force: true })
}
