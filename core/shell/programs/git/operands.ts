// Without `--`, only the repository can tell git's revisions from its paths.
import { joinPath } from '../../../repo/paths.js'
import type { Stage } from '../../stage.js'
import type { Argument } from '../../syntax/words.js'
import { COMMIT_ID } from './revisions.js'
import { gitOf } from './run.js'

export interface Operands {
  readonly operands: readonly Argument[]
  readonly beforeDashes: number | undefined
}

const REVISION_SYNTAX = /^HEAD$|[:^~@]|\.\.(?!\/)/
const USUAL_REF = /^(?:(?:origin|upstream|refs|release)\/|(?:main|master|develop|trunk)$|v?\d+\.\d)/
const USUAL_PATH = /\.[A-Za-z]\w*$|\/$|^\./

/** The operands that are paths, as far as the text tells. */
export function evidentPaths({ operands, beforeDashes }: Operands): readonly Argument[] {
  if (beforeDashes !== undefined) return operands.slice(beforeDashes)
  return operands.filter(
    ({ text }) => !REVISION_SYNTAX.test(text) && !USUAL_REF.test(text) && (USUAL_PATH.test(text) || /[*/]/.test(text)),
  )
}

/**
 * A path that is gone is an error to git unless `--` comes before it, and is noted.
 * @param unknownIs what a word is taken for if it names nothing and its spelling gives no hint
 */
export async function splitOperands(
  stage: Stage,
  { operands, beforeDashes }: Operands,
  unknownIs: 'path' | 'revision',
): Promise<{ revisions: Argument[]; paths: Argument[] }> {
  let first = beforeDashes ?? 0
  for (const { text } of beforeDashes === undefined ? operands : []) {
    if (await isPath(stage, text, unknownIs)) break
    first++
  }
  const paths = operands.slice(first)
  for (const path of beforeDashes === undefined ? paths : []) {
    if (!/^:|[*?]/.test(path.text)) await stage.locate(path, { followLast: false })
  }
  return { revisions: operands.slice(0, first), paths }
}

async function isPath(stage: Stage, text: string, unknownIs: 'path' | 'revision'): Promise<boolean> {
  const exists = async (path: string): Promise<boolean> => {
    const fromRoot = joinPath(stage.folder, path)
    return fromRoot === undefined || (await stage.snapshot.entry(fromRoot)) !== undefined
  }
  if (/^:|\*/.test(text) || (await exists(text))) return true
  if (REVISION_SYNTAX.test(text) || COMMIT_ID.test(text) || USUAL_REF.test(text)) return false
  const isLikelyPath = unknownIs === 'path' || USUAL_PATH.test(text) || (await exists(text.split('/')[0] ?? ''))
  return isLikelyPath && !(await gitOf(stage).resolveCommit(text))
}
