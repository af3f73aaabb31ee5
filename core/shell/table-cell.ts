import { LIMITS } from './limits.js'
import { maskQuoted } from './syntax/quoting.js'

/** A `|` with the backslashes before it. */
const PIPE = /(?<!\\)(\\*)\|/g

/** A pattern that starts or ends with `\|`. As "or" it would match every line, so it is about a table's row. */
const EDGE_PIPE = /^['"]\^?\\\||\\\|['"]$/

/**
 * The command that the author of a code span in a table cell meant. A table needs `\|` for every `|`, so that is a
 * pipe outside quotes. Inside quotes it stays `\|` where that is alternation, in a basic regex, and is `|` elsewhere.
 */
export function unescapeTableCell(raw: string): string {
  if (raw.length > LIMITS.commandLength.most || !raw.includes('\\|')) return raw
  const { bare } = maskQuoted(raw.replace(PIPE, (pipe) => (pipe === '\\|' ? '||' : pipe)))
  let command = ''
  let start = 0
  for (const { index, 0: separator } of `${bare};`.matchAll(/[|;&\n]+/g)) {
    const stage = raw.slice(start, index)
    const words = Array.from(bare.slice(start, index).matchAll(/[^\s()]+/g), (word) =>
      stage.slice(word.index, word.index + word[0].length),
    )
    command += unescapeStage(stage, usesBasicRegex(words) && !words.some((word) => EDGE_PIPE.test(word)))
    start = index + separator.length
    command += raw.slice(index, start).replaceAll('\\|', '|')
  }
  return command
}

function unescapeStage(stage: string, alternates: boolean): string {
  return stage.replace(PIPE, (pipe, backslashes: string, at: number) => {
    if (backslashes === '') return pipe
    const isDoubled = stage.startsWith('\\|', at + 2) || stage.endsWith('\\|', at)
    // `\\|` is what a careful author writes for `\|`: the table takes one backslash off.
    return alternates && !isDoubled && backslashes.length === 1 ? pipe : pipe.slice(1)
  })
}

function usesBasicRegex(words: readonly string[]): boolean {
  const program = words.find((word) => /^(?:[ef]?grep|rg|sed|git|jq|awk|node|python3?)$/.test(word))
  const has = (form: RegExp): boolean => words.some((word) => form.test(word))
  if (program === 'sed') return !has(/^(?:-n?[Er]|--regexp-extended$)/) && !has(/['";]s\\\|/)
  if (program !== 'grep' && !(program === 'git' && has(/^(?:grep$|--grep|--author)/))) return false
  return !has(/^(?:-[a-df-zA-Z]*[EFP]|--(?:extended-regexp|perl-regexp|fixed-strings)$)/)
}
