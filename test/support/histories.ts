// Random things that happen to a small repository whose documents make claims of every kind.
import fs from 'node:fs'
import path from 'node:path'
import fc from 'fast-check'
import { RUNBOOK, runbook } from './queue.js'
import { gitRepository } from './sandbox.js'

const CHECKS = [
  'grep -n LIMIT src/a.ts',
  'grep -rn LIMIT src',
  'grep -n "LIMIT\\|drainQueue\\|QUEUE_URL" src/a.ts',
  'grep -rn amqp src # expect nothing',
  'grep -n LIMIT current/a.ts',
  'rg -l LIMIT',
  'ls src/*.ts',
  'cat lib/*.ts | grep LIMIT',
  'grep -r drainQueue s*c',
  'test -f lib/c.ts',
  'test -x bin/run.sh',
  'cat lib/c.ts | wc -l # expect 3',
  'git log --oneline -- lib/c.ts',
  'git show HEAD:src/a.ts | grep LIMIT',
  'git check-ignore .env',
  'git ls-files lib',
]
const source = (limit, name, variable) =>
  `export const LIMIT = ${limit}\nexport function ${name}(jobs) { return jobs.slice(LIMIT) }\nconst url = process.env.${variable}\n`
const FIRST_SOURCE = source(5, 'drainQueue', 'QUEUE_URL')
const SOURCES = [
  FIRST_SOURCE,
  source(9, 'drainQueue', 'QUEUE_URL'),
  source(5, 'emptyQueue', 'BROKER_URL'),
  '// Padding.\n'.repeat(12) + FIRST_SOURCE,
  'const url = process.env.QUEUE_URL\n',
  'import "amqp"\n\n',
  null,
]
const README = [
  '# Queue',
  'It needs Node 18 or later. Run `npm run drain`, or `bin/run.sh`.',
  'Set `QUEUE_URL`. `drainQueue()` is at `src/a.ts:2`. `LIMIT` defaults to 5.',
  'See [the runbook](docs/runbook.md#provenance), [the library](lib/c.ts) and `current/a.ts`.',
  'It follows ADR 1 (accepted).',
  '```ts\n' + FIRST_SOURCE + '```\n',
].join('\n\n')
const RUNBOOKS = [
  runbook(...CHECKS),
  runbook(...CHECKS.slice(1).reverse()),
  runbook(...CHECKS.map((check) => check.replace('src/a.ts', 'src/b.ts'))),
  runbook(...CHECKS.map((check) => check.replace('src/a.ts', 'lib/c.ts'))),
  '# Notes\n\nSee `src/a.ts` and `LIMIT`.\n',
  null,
]
const manifest = (node, script) =>
  JSON.stringify({ engines: { node }, scripts: { [script]: 'node src/a.ts' } }, null, 2)
const adr = (status) =>
  `# 1. Use a queue\n\n## Status\n\n${status}\n\n## Context\n\nWork comes in bursts.\n\n## Decision\n\nWe queue it.\n`
const log = (expected) =>
  `# Progress\n\n## 2026-01-01 Drain\n\n**Expected:** ${expected} jobs drain.\n\n**Got:** 5 jobs drain.\n`

/** What each path may come to hold. The first is what it starts with. */
const CONTENTS = {
  'src/a.ts': SOURCES,
  'src/b.ts': SOURCES.toReversed(),
  'src/more/3.ts': SOURCES.slice(-2).concat(SOURCES),
  'lib/c.ts': SOURCES,
  'bin/run.sh': ['#!/bin/sh\n', null],
  current: [{ link: 'src' }, { link: 'lib' }, { link: 'nowhere' }, 'a file\n', null],
  'package.json': [manifest('>=18', 'drain'), manifest('>=20', 'drain'), manifest('>=18', 'empty'), null],
  '.gitignore': ['.env\n', 'lib/\n', '.env\nb.ts\n', null],
  [RUNBOOK]: RUNBOOKS,
  'README.md': [README, `${README}\nMore words.\n`, README.replace('to 5', 'to 9').replace('lib/c', 'src/b'), null],
  'docs/adr/0001-use-a-queue.md': [adr('Accepted'), adr('Deprecated'), null],
  'PROGRESS.md': [log(4), log(5), null],
}

const RENAMES = [
  ['src/a.ts', 'src/moved.ts'],
  ['lib', 'library'],
  [RUNBOOK, 'docs/operations.md'],
]

const edit = fc.oneof(
  ...Object.entries(CONTENTS).map(([file, contents]) => ({
    weight: file === 'src/a.ts' ? 4 : file === RUNBOOK ? 2 : 1,
    arbitrary: fc.record({ file: fc.constant(file), version: fc.nat(contents.length - 1) }),
  })),
)

export const event = fc.oneof(
  { weight: 10, arbitrary: edit },
  { weight: 2, arbitrary: fc.record({ rename: fc.constantFrom(...RENAMES) }) },
  { weight: 2, arbitrary: fc.record({ merge: edit, isConcluded: fc.boolean() }) },
  { weight: 2, arbitrary: fc.constantFrom('mode', 'submodule', 'tag', 'unstage', 'discard', 'amend', 'step back') },
  { weight: 5, arbitrary: fc.constantFrom('stage', 'commit') },
)

export const contentOf = ({ file, version }) => CONTENTS[file][version]

export function startingRepository() {
  const first = Object.entries(CONTENTS).map(([file, contents]) => [file, contents[0]])
  // Enough files that a search of their folder is recorded as a whole.
  const filler = Array.from({ length: 22 }, (_, index) => [`src/more/${index}.ts`, `// ${index}\n`])
  const sandbox = gitRepository().write(Object.fromEntries([...filler, ...first]))
  fs.chmodSync(path.join(sandbox.root, 'bin/run.sh'), 0o755)
  sandbox.commit()
  return sandbox
}

/** An event that makes no sense where the repository stands, such as moving what is gone, does nothing. */
export function happen(sandbox, event) {
  const at = (file) => path.join(sandbox.root, file)
  const isThere = (file) => fs.existsSync(at(file))
  const isMerging = isThere('.git/MERGE_HEAD')
  if (event.file) sandbox.write({ [event.file]: contentOf(event) })
  else if (event.rename) {
    const [from, to] = isThere(event.rename[1]) ? event.rename.toReversed() : event.rename
    if (isThere(from) && !isThere(to)) fs.renameSync(at(from), at(to))
  } else if (event.merge) merge(sandbox, event)
  else if (event === 'mode' && isThere('bin/run.sh'))
    fs.chmodSync(at('bin/run.sh'), fs.statSync(at('bin/run.sh')).mode ^ 0o111)
  else if (event === 'submodule') {
    sandbox.git('rm', '-rqf', '--ignore-unmatch', 'lib')
    fs.rmSync(at('lib'), { recursive: true, force: true })
    fs.mkdirSync(at('lib'))
    sandbox.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},lib`)
  } else if (event === 'stage') sandbox.stage({})
  else if (event === 'commit') sandbox.commit()
  else if (event === 'tag') sandbox.git('tag', '-f', 'v1')
  else if (event === 'unstage') sandbox.git('reset', '-q')
  else if (event === 'discard') sandbox.git('reset', '-q', '--hard')
  else if (sandbox.git('rev-parse', 'HEAD') === sandbox.commits[0] || isMerging) return
  else if (event === 'amend') sandbox.stage({}).git('commit', '-q', '--amend', '--allow-empty', '-m', 'Amended')
  else if (event === 'step back') sandbox.git('reset', '-q', '--hard', 'HEAD~')
}

/** What is uncommitted goes on main, and the edit on a branch from the commit before. */
function merge(sandbox, { merge: change, isConcluded }) {
  sandbox.commit()
  sandbox.git('switch', '-qf', '--detach', 'HEAD~')
  const side = sandbox.commit({ [change.file]: contentOf(change) })
  sandbox.git('switch', '-qf', 'main')
  try {
    sandbox.git('merge', '-q', '--no-ff', '--no-commit', '-X', 'theirs', side)
  } catch {
    // Git sets a submodule that clashes with a folder aside, and cannot add it again without a checkout.
    sandbox.git('rm', '-rqf', '--cached', '--ignore-unmatch', 'lib~*')
    sandbox.stage({})
  }
  if (isConcluded) sandbox.commit()
}
