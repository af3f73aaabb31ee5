// Gets a checkout ready: installs the build tools if they are missing, then builds.
// pre-commit and global installs from git skip dev dependencies, and a fresh clone has none at all.
import { spawnSync } from 'node:child_process'
import { existsSync } from 'node:fs'
import { fileURLToPath } from 'node:url'

const root = fileURLToPath(new URL('..', import.meta.url))
const hasBuildTools = ['esbuild', 'typescript', 'vitest'].every((name) => existsSync(`${root}node_modules/${name}`))

if (!hasBuildTools) {
  console.error('Installing the build tools. This happens once, and can take a minute or two.')
  // The npm that runs this hands down its own settings, such as --global and --dry-run.
  const flags = '--global=false --include=dev --ignore-scripts --dry-run=false --no-audit --no-fund --loglevel=error'
  // Standard output stays clean: `npm pack` prints the tarball's name there.
  const install = spawnSync(`npm ci ${flags}`, {
    cwd: root,
    shell: true,
    stdio: ['ignore', process.stderr, 'inherit'],
  })
  if (install.status !== 0) process.exit(install.status ?? 1)
}

await import('./build.mjs')
