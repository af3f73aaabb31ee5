// A script, target, recipe, alias or entry point. It is stale if a manifest had it when it was written, and none has now.
import type { TaskCitation } from '../../documents/citations/citation.js'
import type { DocumentView } from '../../documents/store.js'
import { nearest } from '../../wording.js'
import { citedIn } from '../citation/reading.js'
import { adviceFor } from '../citation/stale.js'
import { textOf } from '../citation/text.js'
import { replacementOf } from '../citation/words.js'
import type { ClaimKind, Then, Verdict } from '../kind.js'
import { MANIFESTS } from './manifests.js'
import { manifestsOf, resolveTask, type TaskOutcome } from './resolve.js'

type TaskVerdict = Omit<Verdict, 'since'> & { readonly since?: Then<TaskCitation, TaskOutcome> }

export const taskKind: ClaimKind<TaskCitation, TaskOutcome, TaskVerdict> = {
  id: 'task',
  keywords: ['`', '~~~', '    '],
  extract: (document, file) => citedIn('task', document, file),
  identity: ({ text }, now) => (now ? text.replace(/^\.\//, '') : text),
  essence: (seen) => JSON.stringify({ ...seen, line: undefined }),
  observe: resolveTask,

  async compare({ runner }, now, past) {
    if (now.state === 'resolved') return { status: 'holds', backedBy: { path: now.path, line: now.line } }
    if (now.state === 'unknown') return { status: 'unchecked' }
    const { files, folders = [] } = MANIFESTS[runner]
    const everThere = await Promise.all([...files, ...folders].map((end) => past.everNamed(end.replace(/.*\//, ''))))
    if (everThere.flat().length === 0) return { status: 'unchecked' }
    const since = await past.lastTrue(async (then) => (await then.seen()).state === 'resolved')
    return { status: since ? 'broken' : 'unchecked', since }
  },

  async explain({ claim: { runner, name }, view, verdict: { since } }) {
    const origin = await since?.seen()
    if (!since || origin?.state !== 'resolved') return undefined
    const [{ path }, { noun }] = [origin, MANIFESTS[runner]]
    const namesIn = async (side: DocumentView): Promise<string[]> =>
      (await manifestsOf(side, runner)).flatMap(([file, { defined }]) =>
        file === path ? defined.map(([task]) => task) : [],
      )
    const [old, current] = await Promise.all([namesIn(since.view), namesIn(view)])
    const added = current.filter((task) => !old.includes(task))
    const wordsOf = (task: string): string => task.split(/\W|_/).sort().join()
    const successor =
      replacementOf(name, await textOf(since.view, path), await textOf(view, path)) ??
      added.find((task) => wordsOf(task) === wordsOf(name)) ??
      nearest(name, added)
    const message = `${path} no longer has the ${noun} ${name}. ${adviceFor(successor)}`
    return { rule: 'citation-stale', subject: `${noun} ${name}`, topic: `${path} ${name}`, message }
  },
}
