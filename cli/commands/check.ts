import path from 'node:path'
import { check, type CheckOptions } from '../../commands/check.js'
import { UserError } from '../../core/errors.js'
import { PRESET_NAMES } from '../../core/workspace/config/types.js'
import type { Report } from '../../core/workspace/report/types.js'
import { PARSER_NAMES } from '../../core/markdown/parser.js'
import { PLUGIN_FLAG, defineCommand, type Flags, type Values } from '../command.js'
import { FORMAT_NAMES, formatted } from '../formats/index.js'
import { printReport } from '../formats/pretty.js'
import { fails, remarksOn } from '../formats/summary.js'
import { writeOutputFile } from '../output-file.js'
import { withProgress } from '../progress.js'
import { textOf, write } from '../terminal.js'
import { tuneForShortRun } from '../v8-flags.js'

const flags = {
  staged: { type: 'boolean', help: 'Judge the index, and report only what this commit introduces' },
  since: { type: 'string', value: 'REF', help: 'Report only what is new since the merge base with REF' },
  watch: { type: 'boolean', help: 'Report again whenever a file or HEAD changes, until Ctrl+C' },
  'stdin-filename': { type: 'string', value: 'FILE', help: 'Read FILE from standard input, in place of the disk' },
  fix: { type: 'boolean', help: 'Make the repairs that are certain, then report what is still wrong' },
  'dry-run': { type: 'boolean', help: 'With --fix: print the repairs as a diff, and change no file' },
  preset: { type: 'string', value: 'NAME', choices: PRESET_NAMES, help: "In place of the config's preset" },
  'max-warnings': { type: 'string', value: 'N', help: 'Fail if there are more than N warnings' },
  format: { type: 'string', short: 'f', value: 'NAME', choices: FORMAT_NAMES, help: 'How to report' },
  output: { type: 'string', short: 'o', value: 'FILE', help: 'Write --format to FILE, and print the pretty format' },
  summary: { type: 'string', value: 'FILE', help: 'Also append the markdown format to FILE' },
  all: { type: 'boolean', help: 'Fold nothing, and list baselined findings with their age' },
  quiet: { type: 'boolean', short: 'q', help: 'Print only what fails the run' },
  'allow-run': {
    type: 'string',
    value: 'PREFIX',
    multiple: true,
    help: "Really run checks that start with these words. Never on a stranger's pull request",
  },
  plugin: PLUGIN_FLAG,
  'no-baseline': { type: 'boolean', help: 'Count baselined findings like any others' },
  'no-cache': { type: 'boolean', help: 'Neither read nor write the cache' },
  parser: { type: 'string', value: 'NAME', choices: PARSER_NAMES, help: 'The Markdown parser' },
} as const satisfies Flags

type Given = Values<typeof flags>

export default defineCommand({
  usage: ['[check] [paths…] [flags]'],
  about: 'Checks the repository around the current folder. With paths, it reports on those files and folders only.',
  flags,
  async run(values, paths) {
    refuseSenseless(values)
    const { format = 'pretty', output, summary, all, quiet } = values
    const shown = { maxWarnings: warningLimitOf(values['max-warnings']), all, quiet }
    const isForPeople = format === 'pretty' || output !== undefined
    const options: CheckOptions = {
      paths,
      preset: values.preset,
      parser: values.parser,
      staged: values.staged,
      since: values.since,
      allowRun: values['allow-run'],
      plugins: values.plugin,
      cache: !values['no-cache'],
      baseline: !values['no-baseline'],
    }
    const show = async (report: Report): Promise<void> => {
      if (isForPeople) return printReport(report, shown)
      write(await formatted(format, report, shown))
      // Its lines are findings and nothing else, and what was skipped must still be said.
      if (format === 'compact') process.stderr.write(textOf(remarksOn(report)))
    }
    if (values.watch) return (await import('../watch.js')).watch(options, show)
    if (!values.staged) tuneForShortRun()
    const report = values.fix ? await repair(options, values, isForPeople) : await checked(options, values)
    await show(report)
    if (output) await writeOutputFile(output, await formatted(format, report, shown), 'replace')
    if (summary) await writeOutputFile(summary, await formatted('markdown', report, shown), 'append')
    return fails(report, shown) ? 1 : 0
  },
})

async function checked(options: CheckOptions, { 'stdin-filename': file }: Given): Promise<Report> {
  if (file === undefined) return withProgress((onProgress) => check({ ...options, onProgress }))
  if (process.stdin.isTTY) throw new UserError('--stdin-filename reads standard input, and nothing is piped to it.')
  const [{ checkUnsaved }, { buffer }] = await Promise.all([
    import('../../commands/check-unsaved.js'),
    import('node:stream/consumers'),
  ])
  return checkUnsaved(file, await buffer(process.stdin), options)
}

async function repair(options: CheckOptions, values: Given, isForPeople: boolean): Promise<Report> {
  const [{ fix }, { repairsText }] = await Promise.all([import('../../commands/fix.js'), import('../repairs.js')])
  const dryRun = values['dry-run'] ?? false
  const result = await withProgress((onProgress) => fix({ ...options, dryRun, onProgress }))
  if (values.quiet && result.repairs.length === 0) return result.report
  if (isForPeople) write(repairsText(result, dryRun, process.stdout))
  else process.stderr.write(repairsText(result, dryRun, process.stderr))
  return result.report
}

function refuseSenseless(values: Given): void {
  const { staged, fix, output, summary } = values
  const clash = (flag: keyof Given, others: readonly (keyof Given)[]): readonly [unknown, string] => {
    const other = others.find((name) => values[name])
    return [values[flag] && other, `--${flag} cannot be used with --${other}.`]
  }
  const refusals = [
    clash('watch', ['fix', 'allow-run', 'output', 'summary', 'stdin-filename']),
    clash('stdin-filename', ['fix', 'allow-run', 'staged']),
    [staged && fix, '--fix changes the working tree, which --staged does not judge. Run --fix alone, then stage.'],
    [values['dry-run'] && !fix, '--dry-run shows what --fix would do. Give both.'],
    [output && !values.format, '--output needs --format, to say what to write.'],
    [output && summary && path.resolve(output) === path.resolve(summary), '--output and --summary name the same file.'],
  ] as const
  const refusal = refusals.find(([applies]) => applies)
  if (refusal) throw new UserError(refusal[1])
}

function warningLimitOf(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined
  if (!/^\d+$/.test(typed)) throw new UserError(`--max-warnings must be a whole number from 0 up, not "${typed}".`)
  return Number(typed)
}
