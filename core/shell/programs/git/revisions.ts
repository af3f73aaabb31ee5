import { joinPath } from '../../../repo/paths.js'
import { excerpt } from '../../../wording.js'
import { refuse, unsupported } from '../../refusal.js'
import type { Stage } from '../../stage.js'
import type { Argument } from '../../syntax/words.js'
import { gitOf, runGit } from './run.js'
import { isInSharedHistory } from './shared-history.js'

export interface Revisions {
  /** For git, with the snapshot's commit in place of HEAD. */
  readonly args: readonly string[]
  /** The objects that they start from. */
  readonly ids: readonly string[]
}

export const COMMIT_ID = /^[0-9a-f]{7,64}$/

/** A name, then steps such as `~2` and `^{commit}`. */
const REVISION = /^(@|\w[\w./+-]*)((?:[~^]\d*|\^\{[a-z]*\}|\^!)*)$/

/** Refs that record what someone did in one clone. */
const LOCAL_REF = /^(?:(?:FETCH|ORIG|MERGE)_HEAD|(?:refs\/)?stash)$/

export async function commitOf({ snapshot }: Stage): Promise<string> {
  return (await snapshot.head()) ?? refuse('the repository has no commit yet')
}

/** Undefined if a commit id or a `revision:path` among them does not resolve, which is noted as missing. */
export async function resolveRevisions(stage: Stage, revisions: readonly Argument[]): Promise<Revisions | undefined> {
  // A list of commits is looked up at once, so that one walk through history serves for all.
  const listed = revisions.flatMap(({ text }) => (COMMIT_ID.test(text) ? text : []))
  const found = new Map(await Promise.all(listed.map(async (name) => [name, await sharedIdOf(stage, name)] as const)))
  const ids: string[] = []
  const resolveEnd = async (end: string): Promise<string> => {
    const [, name = '', steps = ''] = REVISION.exec(end || 'HEAD') ?? unsupported(`the revision ${excerpt(end, 40)}`)
    const id = found.get(name) ?? (await idOf(stage, name))
    if (id) ids.push(id)
    return (isHead(name) ? await commitOf(stage) : name) + steps
  }
  const args: string[] = []
  for (const { text } of revisions) {
    const [, not = '', range = '', path] = /^(\^?)([^:]*)(?::([^]*))?$/.exec(text) ?? []
    if (range === '') unsupported(`the revision ${excerpt(text, 40)}`)
    const [from = '', dots, to = '', ...extra] = range.split(/(\.\.\.?)/)
    if (extra.length > 0) unsupported(`the revision ${excerpt(text, 40)}`)
    const ends = (await resolveEnd(from)) + (dots ? dots + (await resolveEnd(to)) : '')
    const file = path !== undefined && /^\.\.?\//.test(path) ? fromRoot(stage, path) : path
    if (file && stage.missing.length === 0) await noteIfGone(stage, ends, file, isHead(range))
    args.push(not + ends + (file === undefined ? '' : `:${file}`))
  }
  return stage.missing.length > 0 ? undefined : { args, ids }
}

async function noteIfGone(stage: Stage, revision: string, path: string, isCurrent: boolean): Promise<void> {
  const { lines } = await runGit(stage, ['--literal-pathspecs', 'ls-tree', revision, '--', path])
  if (lines[0]?.text.startsWith('160000')) refuse(`${excerpt(path)} is a submodule`)
  if (lines.length === 0) stage.missing.push({ kind: 'path', name: path, path: isCurrent ? path : undefined })
}

function isHead(name: string): boolean {
  return name === 'HEAD' || name === '@'
}

async function sharedIdOf(stage: Stage, name: string): Promise<string | undefined> {
  const object = await gitOf(stage).objects.read(name)
  return object && (await isInSharedHistory(stage, object)) ? object.id : undefined
}

async function idOf(stage: Stage, name: string): Promise<string | undefined> {
  const git = gitOf(stage)
  if (isHead(name)) return commitOf(stage)
  if (LOCAL_REF.test(name)) refuse(`${name} describes one clone, not the repository`)
  const id = await sharedIdOf(stage, name)
  if (id) return id
  if (git.isShallow) refuse(`${excerpt(name)} is not in this shallow clone`)
  if (!COMMIT_ID.test(name)) refuse(`${excerpt(name)} is not a branch or tag of this clone`)
  if (await git.objects.find(name))
    refuse(`${name} is on no branch or tag, so it describes one clone, not the repository`)
  const candidates = await git.run(['rev-parse', `--disambiguate=${name}`])
  if (candidates.exitCode === 0 && candidates.stdout.length > 0) refuse(`${name} is ambiguous`)
  stage.missing.push({ kind: 'revision', name })
  return undefined
}

export function fromRoot(stage: Stage, path: string): string {
  return joinPath(stage.folder, path) ?? refuse(`${excerpt(path)} is outside the repository`)
}
