import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import type { TestContext } from 'vitest'
import { CLI } from './cli.js'
import type { Sandbox } from './sandbox.js'

/** Runs the built CLI on a real terminal, and types the next answer at each new match of `question`. */
export async function onTerminal(
  { skip }: TestContext,
  sandbox: Sandbox,
  words: string,
  question: RegExp,
  answers: string[],
) {
  const hasScript = spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout?.includes('util-linux')
  skip(!hasScript, 'This needs "script" from util-linux, to make a terminal.')
  const terminal = spawn('script', ['-qec', `"$CLI" ${words}`, '/dev/null'], {
    cwd: sandbox.root,
    env: { ...process.env, CLI },
  })
  let [screen, answered] = ['', 0]
  terminal.stdout.setEncoding('utf8').on('data', (text) => {
    screen += text
    if (new Set(screen.match(question)).size > answered) terminal.stdin.write(answers[answered++])
  })
  const [status] = await once(terminal, 'close')
  return { status, screen }
}
