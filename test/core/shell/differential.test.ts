// Generated commands must print what bash and the GNU tools print. Only text that these tests made reaches bash.
import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { linesOf } from '../../../core/repo/content.js'
import { Repository } from '../../../core/repo/repository.js'
import type { PipelineResult } from '../../../core/shell/types.js'
import { FUZZ_TIMEOUT, fuzzOptions } from '../../support/fuzz.js'
import { gitRepository, plainFolder, type Sandbox } from '../../support/sandbox.js'
import * as commands from './generators.js'
import { shellOver } from './shell.js'

const env = { ...process.env, LC_ALL: 'C.UTF-8' }
const lacking = ['bash', 'grep', 'sed', 'find', 'head', 'sort'].filter(
  (tool) => !spawnSync(tool, ['--version'], { encoding: 'utf8' }).stdout?.split('\n')[0].includes('GNU'),
)

test.runIf(process.env.CI)('CI has the GNU tools', () => expect(lacking).toEqual([]))

interface Comparison {
  command: fc.Arbitrary<string>
  runs: number
  /** For programs that go in the order of the disk. */
  isUnordered?: boolean
  create?: () => Sandbox
  /** A tool that even CI may lack. */
  needs?: string
}

async function compare({ command, runs, isUnordered, create = plainFolder }: Comparison) {
  const sandbox = create().write(commands.TREE)
  if (create === gitRepository) sandbox.commit({ 'a.txt': '', 'b.txt': '' })
  let [compared, refused] = [0, 0]
  const property = fc.asyncProperty(commands.text, commands.text, command, async (a, b, text) => {
    const repository = await Repository.open(sandbox.write({ 'a.txt': a, 'b.txt': b }).root)
    const ours = await shellOver(await repository.worktree()).run(text)
    repository.close()
    if (!ours.printed) {
      refused++
      expect(JSON.stringify(ours.pipelines)).not.toContain('evaluating it failed')
      return
    }
    compared++
    const real = spawnSync('bash', ['-O', 'globstar', '-c', text], {
      cwd: sandbox.root,
      env,
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    // After an empty match, GNU sed steps into the middle of a character.
    if (text.startsWith('sed') && real.stdout.includes('\ufffd')) return
    const ordered = (lines: readonly string[]) => (isUnordered ? lines.toSorted() : lines)
    expect(ordered(ours.printed), real.stderr).toEqual(ordered(linesOf(real.stdout)))
    const [only] = ours.pipelines as PipelineResult[]
    if (only?.text === text.trim()) expect(only.exitCode === 0, real.stderr).toBe(real.status === 0)
  })
  await fc.assert(property, fuzzOptions(runs))
  // Refusing everything would agree with anything.
  expect(compared).toBeGreaterThan(2 * refused)
}

describe('the evaluator agrees with the real tools', { timeout: FUZZ_TIMEOUT }, () => {
  test.for<[string, Comparison]>([
    ['grep with basic patterns', { command: commands.grep('basic'), runs: 150 }],
    ['grep with extended patterns', { command: commands.grep('extended'), runs: 150 }],
    ['grep with fixed patterns', { command: commands.grep('fixed'), runs: 80 }],
    ['grep with Perl patterns', { command: commands.grep('perl'), runs: 60 }],
    ['grep with punctuation for a pattern', { command: commands.grepOfPunctuation, runs: 100 }],
    ['recursive grep', { command: commands.recursiveGrep, runs: 60, isUnordered: true }],
    ['sed', { command: commands.sed, runs: 150 }],
    ['find', { command: commands.find, runs: 100, isUnordered: true }],
    ['head, tail, cat and wc', { command: commands.windowOrCount, runs: 100 }],
    ['sort, uniq, cut and tr', { command: commands.filter, runs: 100 }],
    ['ls', { command: commands.ls, runs: 60 }],
    ['rg', { command: commands.rg, runs: 80, isUnordered: true, needs: 'rg' }],
    ['jq', { command: commands.jq, runs: 30, needs: 'jq' }],
    ['words and chains', { command: commands.chain, runs: 100 }],
    ['git grep and git ls-files', { command: commands.gitListing, runs: 50, create: gitRepository }],
  ])('%s', async ([, comparison], { skip }) => {
    skip(lacking.length > 0, `this machine lacks GNU ${lacking.join(', ')}`)
    const { needs = 'bash' } = comparison
    skip(spawnSync(needs, ['--version']).status !== 0, `this machine lacks ${needs}`)
    await compare(comparison)
  })
})
