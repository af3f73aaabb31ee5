// Other Markdown linters. They check other things, and show what a pass over the same documents costs.
import { once } from '../core/memo.js'
import { measure, onPath } from './process.js'
import type { Work } from './work.js'
import { copyDocuments } from './workspace.js'

interface Peer {
  readonly program: string
  readonly args: readonly string[]
  /** These two are slow, and would run code that a repository's config names, so they get its Markdown alone. */
  readonly isJavaScript: boolean
}

const PEERS: readonly Peer[] = [
  { program: 'rumdl', args: ['check', '--no-cache', '.'], isJavaScript: false },
  { program: 'markdownlint-cli2', args: ['**/*.md'], isJavaScript: true },
  { program: 'remark', args: ['.', '--quiet', '--no-stdout', '--no-config'], isJavaScript: true },
]

/** Those that are on the PATH. */
export function peersIn(folder: string, withSlowPeers: boolean): Work[] {
  const documentsAlone = once(() => {
    copyDocuments(folder, `${folder}-documents`)
    return `${folder}-documents`
  })
  return PEERS.flatMap(({ program, args, isJavaScript }) => {
    const file = onPath(program)
    if (!file || (isJavaScript && !withSlowPeers)) return []
    const run: Work['run'] = () => [measure(isJavaScript ? documentsAlone() : folder, [file, ...args])]
    return { name: `\`${[program, ...args].join(' ')}\``, run }
  })
}
