// Types into the language server, and measures how long diagnostics take and what memory stays in use.
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import path from 'node:path'
import { withProject } from '../commands/open-project.js'
import { isMarkdown } from '../core/documents/file.js'
import { UserError } from '../core/errors.js'
import { checksIn } from '../core/workspace/checks.js'
import { everyClaim } from '../core/workspace/document-claims.js'
import { EditorClient } from './editor-client.js'
import { git } from './process.js'
import { amount, tableOf } from './table.js'
import { SOURCE, evenlySpread } from './work.js'
import { filesOf } from './workspace.js'

/** Loaded into the server, to tell what it has used. Collecting garbage first leaves only what it holds on to. */
const GAUGE = `process.on('message', (collects) => {
  if (collects) for (let round = 0; round < 3; round++) gc()
  const [{ user, system }, { heapUsed, arrayBuffers, rss }] = [process.cpuUsage(), process.memoryUsage()]
  process.send({ cpu: (user + system) / 1000, held: (heapUsed + arrayBuffers) / 2 ** 20, resident: rss / 2 ** 20 })
})`

interface Used {
  readonly cpu: number
  readonly held: number
  readonly resident: number
}

interface Typing {
  readonly name: string
  readonly files: readonly string[]
  /** The file's text at one keystroke. Each is new, so that the cache has never seen it. */
  readonly text: (saved: string, count: number, file: string) => string
}

/** Keystrokes in a row in one file. */
const BURST = 10
const MEMORY_STEPS = 4
/** The first row gets all the edits that were asked for, and each other row this share of them. */
const OTHER_SHARE = 0.1

export async function editorIn(folder: string, edits: number): Promise<string> {
  const typings = await typingsIn(folder, edits)
  if (typings.length === 0) return 'There is nothing to edit.'
  const client = new EditorClient(['--expose-gc', `--import=data:text/javascript,${encodeURIComponent(GAUGE)}`])
  const used = async (collects: boolean): Promise<Used> => {
    client.server.send(collects)
    return ((await once(client.server, 'message')) as [Used])[0]
  }
  const samples = new Map(typings.map((typing) => [typing, [] as { wall: number; cpu: number }[]]))
  let count = 0
  const burst = async (typing: Typing, round: number, length: number): Promise<{ wall: number; cpu: number }[]> => {
    const file = path.join(folder, typing.files[round % typing.files.length] ?? '')
    const saved = readFileSync(file, 'utf8')
    await client.type(file, saved)
    await client.settled(file)
    const taken = []
    for (let key = 0; key < length; key++) {
      const [before, start] = [await used(false), performance.now()]
      await client.type(file, typing.text(saved, count++, file))
      await client.settled(file)
      taken.push({ wall: performance.now() - start, cpu: (await used(false)).cpu - before.cpu })
    }
    await client.close(file)
    await client.settled(file)
    return taken
  }
  try {
    await client.start([folder])
    for (const typing of typings) for (const round of typing.files.keys()) await burst(typing, round, 2)
    const failure = client.messages.find((message) => message.includes('is not being checked'))
    if (failure) throw new UserError(failure)
    const memory = [{ after: 0, ...(await used(true)) }]
    const editsIn = (typing: Typing): number => (typing === typings[0] ? edits : Math.ceil(edits * OTHER_SHARE))
    const step = typings.reduce((sum, typing) => sum + editsIn(typing), 0) / MEMORY_STEPS
    let done = 0
    for (const typing of typings) {
      const total = editsIn(typing)
      const taken = samples.get(typing) ?? []
      for (let round = 0; taken.length < total; round++) {
        taken.push(...(await burst(typing, round, Math.min(BURST, total - taken.length))))
        if (done + taken.length >= memory.length * step)
          memory.push({ after: done + taken.length, ...(await used(true)) })
      }
      done += total
    }
    const rows = [
      ...Array.from(samples, ([{ name }, all]) => ({ name, all })),
      { name: 'all', all: [...samples.values()].flat() },
    ]
    const times = rows.map(({ name, all }) => [
      name,
      ...(['wall', 'cpu'] as const).flatMap((measure) =>
        [0.5, 0.95].map((share) =>
          amount(
            percentile(
              all.map((one) => one[measure]),
              share,
            ),
            'ms',
          ),
        ),
      ),
    ])
    return [
      tableOf(
        ['Language server, from an edit to its diagnostics', 'Median', '95th', 'CPU, median', 'CPU, 95th'],
        times,
      ),
      tableOf(
        ['Memory after so many edits', ...memory.map(({ after }) => after.toLocaleString('en'))],
        (['held', 'resident'] as const).map((measure) => [measure, ...memory.map((one) => amount(one[measure], 'MB'))]),
      ),
    ].join('\n\n')
  } finally {
    await client.stop()
  }
}

export function percentile(values: readonly number[], share: number): number | undefined {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1]
}

async function typingsIn(folder: string, edits: number): Promise<Typing[]> {
  const files = filesOf(folder)
  const sources = files.filter((file) => SOURCE.test(file))
  const links = await withProject({ cwd: folder }, async (project) => [
    ...(await everyClaim(project)).map(({ path, backedBy }) => ({ path, target: backedBy?.path ?? '' })),
    ...[...(await checksIn(project))].flatMap(([path, judged]) =>
      judged.flatMap(({ verdict }) => (verdict.reads?.files ?? []).map((target) => ({ path, target }))),
    ),
  ])
  const busiest = (named: readonly string[], among: readonly string[]): string[] => {
    const counts = new Map(among.map((file) => [file, 0]))
    for (const file of named) if (counts.has(file)) counts.set(file, (counts.get(file) ?? 0) + 1)
    const ranked = [...counts].filter(([, times]) => times > 0).sort((a, b) => b[1] - a[1])
    return ranked.slice(0, 3).map(([file]) => file)
  }
  const documents = files.filter(isMarkdown)
  const cited = busiest(
    links.map(({ target }) => target),
    sources,
  )
  const code: Typing['text'] = (saved, count) => {
    const middle = saved.lastIndexOf('\n', saved.length / 2) + 1
    return `${saved.slice(0, middle)}value${count} = ${count}\n${saved.slice(middle)}`
  }
  const prose: Typing['text'] = (saved, count) => saved.replace(/\n\n|$/, `\n\nThis is sentence ${count}.\n\n`)
  const editable = new Set([...sources, ...documents])
  const lately = git(folder, 'log', '-200', '-z', '--format=', '--name-only').split('\0')
  const typings: Typing[] = [
    {
      // A file counts once for each commit, so this row weighs them as the project's own work does.
      name: 'what the last 200 commits edited',
      files: evenlySpread(
        lately.filter((file) => editable.has(file)),
        Math.ceil(edits / BURST),
      ),
      text: (saved, count, file) => (isMarkdown(file) ? prose : code)(saved, count, file),
    },
    { name: 'any source file', files: evenlySpread(sources, 10), text: code },
    { name: 'the most cited source files', files: cited, text: code },
    {
      name: 'the same, emptied and put back',
      files: cited,
      text: (saved, count, file) => code(count % 2 ? saved : '', count, file),
    },
    { name: 'any document', files: evenlySpread(documents, 10), text: prose },
    {
      name: 'the documents with most claims',
      files: busiest(
        links.map(({ path }) => path),
        documents,
      ),
      text: prose,
    },
  ]
  return typings.filter(({ files }) => files.length > 0)
}
