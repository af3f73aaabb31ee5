import { compareText, nameOf } from '../../repo/paths.js'
import { resolvePath } from '../../repo/resolve.js'
import type { Entry } from '../../repo/snapshot.js'
import { enforce } from '../limits.js'
import { lineOf, type Output } from '../output.js'
import { refuse } from '../refusal.js'
import type { Stage } from '../stage.js'
import type { Argument } from '../syntax/words.js'
import type { OutputLine } from '../types.js'
import { Options } from './options.js'
import type { Program } from './program.js'

interface Listed {
  readonly name: string
  readonly entry: Entry
}

const LONG = { all: 'a', 'almost-all': 'A', classify: 'F', directory: 'd', recursive: 'R', reverse: 'r' }

export const ls: Program = {
  name: 'ls',
  prepare(args) {
    const options = new Options('ls', args, { flags: '1aAdFhlprR', long: LONG })
    const paths = options.operands
    return {
      paths,
      lacks: paths.length === 0 ? 'subject' : undefined,
      run: (stage) => new Listing(stage, options).of(paths),
    }
  },
}

class Listing {
  readonly #lines: OutputLine[] = []

  constructor(
    private readonly stage: Stage,
    private readonly options: Options,
  ) {}

  async of(operands: readonly Argument[]): Promise<Output> {
    const { options } = this
    const found: Listed[] = []
    for (const operand of operands.length > 0 ? operands : [{ text: '.' }]) {
      const entry = await this.#find(operand)
      if (entry) found.push({ name: operand.text, entry })
      else this.stage.complain(`cannot access '${operand.text}': No such file or directory`)
    }
    const opens = ({ entry }: Listed): boolean => isFolder(entry) && !options.has('d')
    for (const listed of this.#sorted(found.filter((each) => !opens(each)))) await this.#print(listed)
    for (const listed of this.#sorted(found.filter(opens)))
      await this.#open(listed, operands.length > 1 || options.has('R'))
    return {
      lines: this.#lines,
      exitCode: this.stage.complaints.length > 0 ? 2 : 0,
      sketch: options.has('l') ? 'ls -l prints owners and times, which a repository does not record' : undefined,
    }
  }

  /** A link to a folder is listed as that folder, unless a flag asks about the link itself. */
  async #find(operand: Argument): Promise<Entry | undefined> {
    const entry = await this.stage.locate(operand, { followLast: false })
    if (entry?.type !== 'link' || this.options.last('d', 'l') || this.options.last('F', 'p') === 'F') return entry
    const target = await resolvePath(this.stage.snapshot, '', entry.path)
    if (target.state === 'found') return isFolder(target.entry) ? target.entry : entry
    return refuse(`${operand.text} is a link to something that the repository does not hold`)
  }

  async #open({ name, entry }: Listed, hasHeader: boolean): Promise<void> {
    const { options } = this
    if (entry.type === 'submodule') refuse(`${name} is a submodule`)
    if (hasHeader && this.#lines.length > 0) this.#lines.push(lineOf('', 'decoration'))
    if (hasHeader) this.#lines.push(lineOf(`${name}:`, 'decoration'))
    if (options.has('l')) this.#lines.push(lineOf('total', 'decoration'))
    const hidden = options.last('a', 'A')
    const children = (await this.stage.snapshot.list(entry.path))
      .map((child) => ({ name: nameOf(child.path), entry: child }))
      .filter((child) => hidden !== undefined || !child.name.startsWith('.'))
    const implied = hidden === 'a' ? ['.', '..'] : []
    if (hidden && entry.path === '' && this.stage.snapshot.kind !== 'folder') implied.push('.git')
    for (const child of this.#sorted([...children, ...implied.map((each) => ({ name: each, entry }))])) {
      await this.#print(child)
    }
    for (const child of options.has('R') ? this.#sorted(children) : []) {
      if (child.entry.type === 'folder')
        await this.#open({ ...child, name: `${name.replace(/\/$/, '')}/${child.name}` }, true)
    }
  }

  async #print({ name, entry }: Listed): Promise<void> {
    let text = name + this.#mark(entry)
    if (this.options.has('l')) {
      const target = entry.type === 'link' && (await this.stage.session.read(entry.path)).text()
      text = `${modeOf(entry)} ${target ? `${name} -> ${target}` : text}`
    }
    enforce('outputLines', this.#lines.push({ text, content: name, role: 'name', path: entry.path }))
  }

  #mark(entry: Entry): string {
    const style = this.options.last('F', 'p')
    if (style && isFolder(entry)) return '/'
    if (style !== 'F') return ''
    return entry.type === 'link' ? '@' : entry.executable ? '*' : ''
  }

  #sorted(entries: readonly Listed[]): Listed[] {
    const direction = this.options.has('r') ? -1 : 1
    return entries.toSorted((a, b) => direction * compareText(a.name, b.name))
  }
}

function isFolder({ type }: Entry): boolean {
  return type === 'folder' || type === 'submodule'
}

/** The permissions that a checkout has under the usual umask. */
function modeOf(entry: Entry): string {
  if (isFolder(entry)) return 'drwxr-xr-x'
  return entry.type === 'link' ? 'lrwxrwxrwx' : entry.executable ? '-rwxr-xr-x' : '-rw-r--r--'
}
