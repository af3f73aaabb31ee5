// Whether any manifest of a snapshot has a task.
import type { Runner, TaskCitation } from '../../documents/citations/citation.js'
import type { DocumentView } from '../../documents/store.js'
import { unlessUnreadable } from '../../errors.js'
import { derivation } from '../../query/derivation.js'
import { query } from '../../query/query.js'
import { extensionOf, isWithin, joinPath, nameOf, parentOf } from '../../repo/paths.js'
import { MISSING, UNKNOWN, endsIn } from '../citation/outcome.js'
import { MANIFESTS, type Tasks } from './manifests.js'

export type TaskOutcome =
  { readonly state: 'resolved'; readonly path: string; readonly line: number } | typeof MISSING | typeof UNKNOWN

const ANY_TASK: Tasks = { defined: [], patterns: ['%'] }

const tasksIn = derivation('tasks', ([content], _, runner: Runner) => MANIFESTS[runner].read(content.text()))

/** Every manifest of a runner, with the files that they include. */
export const manifestsOf = query(
  'manifests',
  async (view: DocumentView, runner: Runner): Promise<[string, Tasks][]> => {
    const { files, folders = [] } = MANIFESTS[runner]
    const pathsOf = async (ends: readonly string[]): Promise<string[]> =>
      (await Promise.all(ends.map(async (end) => (await view.named(nameOf(end))).filter(endsIn(end))))).flat()
    const manifests: [string, Tasks][] = []
    const paths = new Set(await pathsOf(files))
    // Reading them all at once is far quicker than in turn.
    const read = (path: string): Promise<Tasks> => tasksIn(view, [path], runner).catch(unlessUnreadable(ANY_TASK))
    const isFile = async (path: string): Promise<boolean> => (await view.entry(path))?.type === 'file'
    await Promise.all([...paths].map(async (path) => (await isFile(path)) && read(path)))
    for (const path of paths) {
      if (!(await isFile(path))) continue
      const tasks = await read(path)
      manifests.push([path, tasks])
      for (const include of tasks.includes ?? []) {
        const included = joinPath(parentOf(path), include)
        if (included !== undefined && (await view.entry(included))) paths.add(included)
        else manifests.push([path, ANY_TASK])
      }
    }
    for (const folder of await pathsOf(folders)) {
      for (const { path } of (await view.walk(folder)).filter(({ type }) => type !== 'folder')) {
        const name = path.slice(folder.length + 1, path.length - extensionOf(path).length).replace(/\/_default$/, '')
        manifests.push([path, path.endsWith('.toml') ? ANY_TASK : { defined: [[name.replaceAll('/', ':'), 1]] }])
      }
    }
    return manifests
  },
)

/** A command may be meant for any package of the repository, so each manifest counts, the document's own first. */
export async function resolveTask(
  { runner, name, text }: TaskCitation,
  view: DocumentView,
  document: string,
): Promise<TaskOutcome> {
  const all = await manifestsOf(view, runner)
  const own = all.filter(([manifest]) => isWithin(parentOf(manifest), document)).sort(([a], [b]) => b.length - a.length)
  const manifests = [...new Set([...own, ...all])]
  for (const [path, { defined }] of manifests) {
    const line = defined.find(([task]) => task === name)?.[1]
    if (line !== undefined) return { state: 'resolved', path, line }
  }
  if (manifests.some(([, { patterns = [] }]) => patterns.some((pattern) => fits(pattern, name)))) return UNKNOWN
  // Any program may stand first in a command. Only one that is named like an entry point is worth a look at history.
  const isKin = ([task]: readonly [string, number]): boolean => task.slice(0, 3) === name.slice(0, 3)
  return text === name && !manifests.some(([, { defined }]) => defined.some(isKin)) ? UNKNOWN : MISSING
}

function fits(pattern: string, name: string): boolean {
  const [start = '', end] = pattern.split('%')
  return end === undefined ? name === start : name.startsWith(start) && name.endsWith(end)
}
