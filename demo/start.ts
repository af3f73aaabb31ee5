// `npm start`: makes the demo repository, checks it, and serves its site.
import { spawnSync } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { colorsFor, print } from '../cli/terminal.js'
import { messageOf } from '../core/errors.js'
import { packageRoot } from '../core/package-files.js'
import { makeDemo } from './make.js'

const { bold, dim } = colorsFor()
const cli = path.join(packageRoot(), 'dist/cli/main.js')
const folder = mkdtempSync(path.join(os.tmpdir(), 'stilltrue-demo-'))
const quoted = (word: string): string => (/\s/.test(word) ? `"${word}"` : word)

function show(introduction: string, args: readonly string[]): void {
  print('', bold(introduction), dim(`$ stilltrue ${args.map(quoted).join(' ')}`), '')
  const { status } = spawnSync(process.execPath, [cli, ...args], { cwd: folder, stdio: 'inherit' })
  // The demo has faults on purpose, so only a run that could not do its job is a failure.
  if (status === 2) process.exit(2)
}

try {
  makeDemo(folder)
} catch (error) {
  console.error(`The demo needs git 2.31 or later on the PATH: ${messageOf(error)}`)
  process.exit(2)
}
print(`Made a ferry company's repository, with 20 weeks of history, in ${folder}`)
show('A sound check: a runbook says that a sailing takes 120 passengers.', ['why', 'docs/runbooks/full-sailing.md:12'])
show('A fix whose unit test passes. Does the bug go through it?', [
  'probe',
  'run',
  'probes/refund-rounding.probe.yaml',
  '--test',
  'node --test',
])
show('The whole repository. Seat holds went by the method from a hunch to the default; the rest drifted.', [
  'check',
  '--all',
])
print('', bold('To check your own repository, run this in it:'), '', `  node ${quoted(cli)}`)
if (!process.argv.includes('--no-serve'))
  show("The demo's site. Edit a file in the demo, and the page follows.", ['site'])
