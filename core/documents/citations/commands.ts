// The scripts, targets and paths that a line of shell names. Documents quote fragments, so it is not parsed as a whole.
import { looksLikePath, type CitationKind } from './reference.js'

export interface Named {
  readonly kind: CitationKind
  readonly text: string
  /** Where the text starts in the line. */
  readonly index: number
}

interface Word {
  readonly text: string
  readonly index: number
}

const QUERY = /^\s*(\$ )?(\(?cd [^&;]+(&&|;) *)?([ef]?grep|rg|ls|sed|cat|git|head|tail|wc|find|test|jq|\[) /
/** Their operands are made, unmade, or named as they once were. */
const NEEDS_NO_FILE = /^(rm|rmdir|mv|touch|mkdir|tee|echo|printf|git|gh|curl|wget)$/
const WRITES_NEXT = /^(\d?>>?|-o|--out(put)?(-?(file|dir|path))?)$/
const TAKES_VALUE = /^(--filter|-F|--prefix|--workspace|--cwd|--dir|-C|-f|--file|--directory|workspace)$/
const NPM_SHORTHAND = /^(test|start|stop|restart)$/
const MANAGER_COMMAND =
  /^(add|audit|bin|cache|ci|config|create|dedupe|dlx|exec|i|info|init|install|link|list|ls|outdated|pack|patch|prune|publish|rebuild|remove|store|unlink|up|update|upgrade|version|why|workspaces)$/
const TASK_NAME = /^\w[\w:./-]*$/
const LONGEST_LINE = 2000

/** Whether a line starts with a program that only reads, as the checks of a provenance section do. */
export function isQuery(line: string): boolean {
  return QUERY.test(line.slice(0, LONGEST_LINE))
}

export function namedInCommands(line: string): Named[] {
  const commands: Word[][] = [[]]
  for (const { 0: text, index } of line.slice(0, LONGEST_LINE).matchAll(/"[^"]*"|'[^']*'|[&|;]+|[^\s&|;]+/g)) {
    if (text.startsWith('#')) break
    if (/^[&|;]/.test(text)) commands.push([])
    else commands.at(-1)?.push({ text, index })
  }
  return commands.flatMap((all) => {
    const start = all.findIndex(({ text }) => !/^([$>%]|sudo|time|[A-Z_]+=.*)$/.test(text))
    const [program, ...operands] = start === -1 ? [] : all.slice(start)
    if (!program || NEEDS_NO_FILE.test(program.text)) return []
    const tasks = tasksOf(program.text, operands).map(({ text, index }): Named => {
      const kind = program.text === 'make' ? 'target' : 'script'
      return { kind, text: line.slice(program.index, index + text.length), index: program.index }
    })
    return tasks.length > 0 && program.text === 'make' ? tasks : [...tasks, ...pathsAmong([program, ...operands])]
  })
}

function tasksOf(program: string, words: readonly Word[]): Word[] {
  if (!/^(npm|pnpm|yarn|make)$/.test(program)) return []
  const operands = words.filter(
    ({ text }, index) => !/^-|=|^\d+$|^workspace$/.test(text) && !TAKES_VALUE.test(words[index - 1]?.text ?? ''),
  )
  const [first, second] = operands
  const isShorthand = (name: string): boolean =>
    program === 'npm' ? NPM_SHORTHAND.test(name) : !MANAGER_COMMAND.test(name)
  if (program === 'make') return operands.filter(({ text }) => TASK_NAME.test(text))
  const script = /^run(-script)?$/.test(first?.text ?? '') ? second : first && isShorthand(first.text) && first
  return script && TASK_NAME.test(script.text) ? [script] : []
}

function pathsAmong(words: readonly Word[]): Named[] {
  const isCopy = /^(cp|ln)$/.test(words[0]?.text ?? '')
  return words.flatMap(({ text: word, index }, position): Named[] => {
    if (WRITES_NEXT.test(words[position - 1]?.text ?? '') || (isCopy && position === words.length - 1)) return []
    const isQuoted = /^["']/.test(word)
    const text = isQuoted ? word.slice(1, -1) : word
    // `../` counts from a folder that only the reader knows.
    const isPath = looksLikePath(text) && !text.startsWith('../') && (!isQuoted || text.includes('/'))
    return isPath ? [{ kind: 'path', text, index: index + Number(isQuoted) }] : []
  })
}
