import { maskQuoted } from './syntax/quoting.js'

/** A `|` with the backslashes before it. */
const PIPE = /(?<!\\)(\\*)\|/g

const WORD = /[^\s;&()]+/g

/**
 * The command that the author of a code span in a table cell meant. A table needs `\|` for every `|`, so that is a
 * pipe outside quotes. Inside quotes it stays `\|` where that is alternation, in a basic regex, and is `|` elsewhere.
 */
export function unescapeTableCell(raw: string): string {
  if (!raw.includes('\\|')) return raw
  const { bare } = maskQuoted(raw.replaceAll('\\|', '||'))
  let command = ''
  let start = 0
  for (const { index, 0: separator } of `${bare};`.matchAll(/[|;&\n]+/g)) {
    const stage = raw.slice(start, index)
    const words = Array.from(bare.slice(start, index).matchAll(WORD), (word) => word[0])
    command += unescapeStage(stage, usesBasicRegex(words, stage))
    start = index + separator.length
    command += raw.slice(index, start).replaceAll('\\|', '|')
  }
  return command
}

function unescapeStage(stage: string, isBasic: boolean): string {
  return stage.replace(PIPE, (pipe, backslashes: string) => {
    // `\\|` is what a careful author writes for `\|`: the table takes one backslash off.
    return backslashes === '' || (isBasic && backslashes.length === 1) ? pipe : pipe.slice(1)
  })
}

function usesBasicRegex(words: readonly string[], stage: string): boolean {
  const program = words.find((word) => /^(?:[ef]?grep|rg|sed|git|jq|awk|node|python3?)$/.test(word))
  if (program === 'sed')
    return !words.some((word) => /^(?:-[a-z]*[Er][a-z]*|--regexp-extended)$/.test(word.slice(0, 20)))
  if (program !== 'grep' && program !== 'git') return false
  if (program === 'git' && !words.includes('grep') && !stage.includes('--grep')) return false
  return !words.some((word) => /^(?:-[a-df-zA-Z]*[EFP]|--(?:extended-regexp|perl-regexp|fixed-strings)$)/.test(word))
}
