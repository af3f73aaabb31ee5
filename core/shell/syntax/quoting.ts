/** Stands in a masked command for each character that quotes or a backslash make plain. */
const QUOTED = '_'

export interface Masked {
  /** As long as the command, but only what the shell itself acts on is left. Quotes are masked too. */
  readonly bare: string
  readonly commentStart: number | undefined
}

/** Tells quoted text from the rest, even in a command that does not parse. */
export function maskQuoted(text: string): Masked {
  let bare = ''
  let quote = ''
  let commentStart: number | undefined
  let startsWord = true
  while (bare.length < text.length) {
    const at = bare.length
    const character = text.charAt(at)
    if (character === '\\' && quote !== "'") {
      bare += QUOTED.repeat(Math.min(2, text.length - at))
      startsWord &&= text[at + 1] === '\n'
    } else if (quote !== '' || character === '"' || character === "'") {
      if (quote === '') quote = character === "'" && text[at - 1] === '$' && text[at - 2] !== '\\' ? "$'" : character
      else if (quote.endsWith(character) && character !== '$') quote = ''
      bare += QUOTED
      startsWord = false
    } else if (character === '#' && startsWord) {
      commentStart ??= at
      const end = text.indexOf('\n', at)
      bare += ' '.repeat((end === -1 ? text.length : end) - at)
    } else {
      bare += character
      startsWord = ' \u00a0\t\n;&|()'.includes(character)
    }
  }
  return { bare, commentStart }
}
