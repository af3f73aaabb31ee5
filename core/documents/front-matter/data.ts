import { oncePer } from '../../memo.js'
import type { DocumentFile } from '../file.js'
import { parseYaml, type YamlData, type YamlProblem } from '../yaml/parse.js'

export interface FrontMatterData extends YamlData {
  readonly isPresent: boolean
  /** Values that are not valid YAML without quotes, and were read as text. */
  readonly unquoted: readonly YamlProblem[]
}

const FIRST_KEY = /^(?:[ \t]*(?:#.*)?\n)*["']?[\w.$-]+["']?[ \t]*:/
/** One-line values that agents' own loaders take as text. */
const LOOSE_VALUE = /^(description|argument-hint): +(\S.*)$(?!\n[ \t]+\S)/gm

/** A document's front matter as data. Without any, it is an empty map. */
export const frontMatterDataOf = oncePer(async (file: DocumentFile): Promise<FrontMatterData> => {
  const text = file.frontMatter()
  if (text === undefined || isProse(text)) {
    const problem = text === undefined ? unclosed(file) : undefined
    return { isPresent: false, unquoted: [], value: {}, problem, pointOf: () => ({ line: 1, column: 1 }) }
  }
  const data = await parseYaml(text, 2)
  if (!data.problem) return { ...data, value: data.value ?? {}, isPresent: true, unquoted: [] }
  const unquoted = new Map<string, YamlProblem>()
  const quoted = text.replace(LOOSE_VALUE, (line, key: string, value: string, offset: number) => {
    if (unquoted.has(key) || !needsQuotes(key, value)) return line
    const at = { line: text.slice(0, offset).split('\n').length + 1, column: 1 }
    unquoted.set(key, {
      at,
      subject: `unquoted ${key}`,
      message: `The ${key} is not valid YAML without quotes. Put it in quotes.`,
    })
    return `${key}: ${JSON.stringify(value.trim())}`
  })
  return {
    ...(unquoted.size > 0 ? await parseYaml(quoted, 2) : data),
    isPresent: true,
    unquoted: [...unquoted.values()],
  }
})

function needsQuotes(key: string, value: string): boolean {
  return key === 'description' ? /^[^"'|>[{]/.test(value) && /:( |$)/.test(value) : /^\[[^\]]*\] *[^ #]/.test(value)
}

/** Text between two rules at the top of a page. */
function isProse(text: string): boolean {
  return text.trim() !== '' && !/^[ \t]*["']?[\w.$-]+["']?[ \t]*:|^\{/m.test(text)
}

function unclosed(file: DocumentFile): YamlProblem | undefined {
  const head = file.text().slice(0, 500)
  const opening = /^--- *\n/.exec(head)?.[0]
  if (opening === undefined || !FIRST_KEY.test(head.slice(opening.length)) || /^\.\.\. *$/m.test(file.text()))
    return undefined
  const message = 'This front matter is never closed. End it with a line of three hyphens.'
  return { at: { line: 1, column: 1 }, subject: 'syntax', message }
}
