import { evaluate } from '../../../core/shell/evaluate.js'
import { INITIAL_STATE, type EvaluateOptions, type PipelineResult } from '../../../core/shell/types.js'
import type { Snapshot } from '../../../core/repo/snapshot.js'
import { plainFolder, type Files, type Sandbox } from '../../support/sandbox.js'

/** Ways to ask the evaluator about one snapshot. */
export function shellOver(snapshot: Snapshot) {
  const run = (command: string, options: Partial<EvaluateOptions> = {}) =>
    evaluate(command, { snapshot, state: INITIAL_STATE, ...options })
  const reasonFor = async (command: string) =>
    (await run(command)).pipelines.flatMap((pipeline) => ('unchecked' in pipeline ? pipeline.unchecked : [])).join('; ')
  return {
    run,
    /** Why the command is unchecked, or '' if it is not. */
    reasonFor,
    /** The printed lines, or else the reason, so that a failing test shows it. */
    printed: async (command: string) => (await run(command)).printed ?? (await reasonFor(command)),
    first: async (command: string) => (await run(command)).pipelines[0] as PipelineResult,
  }
}

export async function shellIn(sandbox: Sandbox) {
  return shellOver(await (await sandbox.open()).worktree())
}

export function shellWith(files: Files) {
  return shellIn(plainFolder(files))
}

export const PROJECT = {
  'package.json':
    '{\n  "name": "ferry",\n  "scripts": { "test": "vitest", "build": "tsc" },\n  "files": ["dist", "docs"]\n}\n',
  'README.md': '# Ferry\n\nSails hourly.\n',
  '.editorconfig': 'root = true\n',
  'lib/fares.ts':
    'export const ADULT = 12\nexport const CHILD = 6\n\nexport function fare(age) {\n  return age < 16 ? CHILD : ADULT\n}\n',
  'lib/routes.ts': "export const routes = ['north', 'south']\n",
  'lib/legacy/tolls.js': 'var TOLL = 3',
}
