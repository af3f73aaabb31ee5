import { MEGABYTE, enforce } from '../limits.js'
import { edited, lineOf, type Stream } from '../output.js'
import { compilePattern, type Pattern } from '../patterns/pattern.js'
import { refuse } from '../refusal.js'
import type { Session } from '../stage.js'
import type { OutputLine } from '../types.js'
import { Options } from './options.js'
import { reading, type Program } from './program.js'
import { SedScript, type Address, type Expression, type SedCommand, type Substitution } from './sed-script.js'

const LONG = { 'expression=': 'e', 'in-place=?': 'i', quiet: 'n', 'regexp-extended': 'E', silent: 'n' }

export const sed: Program = {
  name: 'sed',
  prepare(args) {
    const options = new Options('sed', args, { flags: 'Einr', valued: 'e', long: LONG })
    if (options.has('i')) refuse('sed -i writes to files')
    const given = options.values('e')
    const scripts = (given.length > 0 ? given : options.operands.slice(0, 1)).map((script) => new SedScript(script))
    if (scripts.length === 0) return { lacks: 'argument', run: () => refuse('sed is given no script') }
    const paths = options.operands.slice(given.length > 0 ? 0 : 1)
    const expressions = scripts.flatMap((script) => script.expressions)
    const dialect = options.last('E', 'r') ? 'extended' : 'basic'
    return {
      ...reading(paths),
      ranges: scripts.flatMap((script) => script.ranges),
      view: expressions.length === 0 ? 'window' : undefined,
      ignoresText: expressions.length === 0,
      async run(stage) {
        const patterns = new Map<Expression, Pattern>()
        for (const expression of expressions) {
          const { source, ignoresCase } = expression
          patterns.set(expression, await compilePattern([source], { dialect, ignoresCase, isOnePiece: true }))
        }
        const inputs = await stage.inputs(paths)
        const size = scripts.reduce((sum, script) => sum + script.size, 0)
        enforce('work', size * inputs.reduce((sum, input) => sum + input.lines.length, 0))
        const commands = scripts.flatMap((script) => script.commands)
        const output = new Editor(patterns, stage.session).run(commands, inputs, !options.has('n'))
        return { ...output, exitCode: stage.complaints.length > 0 ? 2 : 0 }
      },
    }
  },
}

class Editor {
  readonly #output: OutputLine[] = []
  /** For each range that has begun, the line number at which it began. */
  readonly #begun = new Map<SedCommand, number>()
  readonly #finished = new Set<SedCommand>()
  #line = lineOf('')
  #number = 0
  #lastNumber = 0
  #lacksLineEnd = false
  #isUnterminated = false

  constructor(
    private readonly patterns: ReadonlyMap<Expression, Pattern>,
    private readonly session: Session,
  ) {}

  run(commands: readonly SedCommand[], inputs: readonly Stream[], printsAll: boolean): Stream {
    this.#lastNumber = inputs.reduce((sum, input) => sum + input.lines.length, 0)
    for (const { lines, isUnterminated = false } of inputs) {
      for (const [index, line] of lines.entries()) {
        this.#line = line
        this.#number++
        this.#lacksLineEnd = isUnterminated && index === lines.length - 1
        const ending = this.#execute(commands)
        if (printsAll && ending !== 'd') this.#print()
        if (ending === 'q') return { lines: this.#output }
      }
    }
    // An empty line without a line end is no output at all.
    if (this.#isUnterminated && this.#output.at(-1)?.text === '') return { lines: this.#output.slice(0, -1) }
    return { lines: this.#output, isUnterminated: this.#isUnterminated }
  }

  /** Gives the command that ended the work on this line, if one did. */
  #execute(commands: readonly SedCommand[]): 'd' | 'q' | undefined {
    for (const command of commands) {
      if (this.#selects(command) === command.isNegated) continue
      const { action } = command
      if (action === 'd' || action === 'q') return action
      if (action === 'p') this.#print()
      else if (action === '=') this.#print(lineOf(String(this.#number), command.from === '$' ? 'count' : 'text'))
      else if (!Array.isArray(action)) this.#substitute(action)
      else {
        const ending = this.#execute(action)
        if (ending) return ending
      }
    }
    return undefined
  }

  #selects(command: SedCommand): boolean {
    const { from, to } = command
    if (from === undefined || to === undefined) return from === undefined || this.#isAt(from)
    const number = this.#number
    const begun = this.#begun.get(command)
    // A numbered start that `d` skipped still begins the range, once.
    const begins = (): boolean =>
      typeof from === 'number' ? number >= from && !this.#finished.has(command) : this.#isAt(from)
    if (begun === undefined && !begins()) return false
    const last = typeof to === 'object' && 'more' in to ? (begun ?? number) + to.more : to
    const ends = typeof last === 'number' ? number >= last : begun !== undefined && this.#isAt(last)
    if (ends) {
      this.#begun.delete(command)
      this.#finished.add(command)
    } else {
      this.#begun.set(command, begun ?? number)
    }
    if (typeof to !== 'number' || number <= to) return true
    return begun === undefined && (typeof from !== 'number' || number === from)
  }

  #isAt(address: Address): boolean {
    if (typeof address === 'object') return this.patterns.get(address)?.test(this.#line.text, this.session) ?? false
    return this.#number === (address === '$' ? this.#lastNumber : address)
  }

  #substitute({ expression, replacement, isGlobal, prints }: Substitution): void {
    const { text } = this.#line
    let result = ''
    let done: number | undefined
    for (const { start, end, group } of this.patterns.get(expression)?.matches(text, this.session) ?? []) {
      if (start === end && start === done) continue
      const captured = (index: number): string =>
        index === 0
          ? text.slice(start, end)
          : (group?.(index) ?? refuse('sed refers to a group that its pattern lacks'))
      result +=
        text.slice(done ?? 0, start) +
        replacement.map((piece) => (typeof piece === 'string' ? piece : captured(piece))).join('')
      enforce('outputMegabytes', result.length / MEGABYTE)
      done = end
      if (!isGlobal) break
    }
    if (done === undefined) return
    this.#line = edited(this.#line, result + text.slice(done))
    if (prints) this.#print()
  }

  #print(line = this.#line): void {
    enforce('outputLines', this.#output.push(line))
    this.#isUnterminated = this.#lacksLineEnd && line === this.#line
  }
}
