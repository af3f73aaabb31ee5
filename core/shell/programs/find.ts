import { childOf, nameOf } from '../../repo/paths.js'
import type { Entry } from '../../repo/snapshot.js'
import { enforce } from '../limits.js'
import { lineOf } from '../output.js'
import { refuse } from '../refusal.js'
import type { Stage } from '../stage.js'
import type { OutputLine } from '../types.js'
import { FindExpression, type Visit } from './find-expression.js'
import type { Program } from './program.js'

/** Visits each folder's entries by name. The order of the real find depends on the disk. */
export const find: Program = {
  name: 'find',
  prepare(args) {
    const first = args.findIndex(({ text }) => /^(?:-.|[(!]$)/.test(text))
    const paths = first === -1 ? args : args.slice(0, first)
    const expression = new FindExpression(args.slice(paths.length).map(({ text }) => text))
    return {
      paths,
      lacks: args.length === 0 ? 'subject' : undefined,
      async run(stage) {
        const lines: OutputLine[] = []
        const starts: Entry[] = []
        for (const start of paths.length > 0 ? paths : [{ text: '.' }]) {
          const entry = await stage.open(start, { followLast: false })
          if (!entry) continue
          starts.push(entry)
          await visitTree(stage, expression, entry, start.text, lines)
        }
        if (lines.length === 0) await refuseIgnoredName(stage, expression, starts)
        return { lines }
      },
    }
  },
}

async function visitTree(
  stage: Stage,
  expression: FindExpression,
  top: Entry,
  start: string,
  lines: OutputLine[],
): Promise<void> {
  const visit = async (entry: Entry, path: string, name: string, depth: number): Promise<void> => {
    const visited: Visit = { entry, path, name, prints: 0, isPruned: false }
    if (depth >= expression.minDepth) expression.apply(visited)
    while (visited.prints-- > 0) enforce('outputLines', lines.push(lineOf(path, 'name', entry.path)))
    if (entry.type !== 'folder' || visited.isPruned || depth >= expression.maxDepth) return
    for (const child of await stage.snapshot.list(entry.path)) {
      const childName = nameOf(child.path)
      await visit(child, `${path.replace(/\/$/, '')}/${childName}`, childName, depth + 1)
    }
  }
  // One walk fetches all of a commit's folders together, where the visits would ask for them one by one.
  if (expression.maxDepth === Infinity) await stage.snapshot.walk(top.path)
  await visit(top, start, nameOf(start.replace(/\/$/, '')), 0)
}

/** Finding no `*.log` says nothing when git ignores such files, since the snapshot would not hold them. */
async function refuseIgnoredName(
  stage: Stage,
  { names, prunes }: FindExpression,
  starts: readonly Entry[],
): Promise<void> {
  const [name, ...others] = names
  if (name === undefined || others.length > 0 || prunes) return
  for (const { path } of starts) {
    if (await stage.snapshot.isIgnored(childOf(path, name.replace(/[*?]/g, 'x')))) refuse(`${name} is ignored by git`)
  }
}
