import { createColors } from 'picocolors'

export type Colors = ReturnType<typeof createColors>

/** Colour only on a terminal, unless `NO_COLOR` or `FORCE_COLOR` says otherwise. */
export function colorsFor(stream: NodeJS.WriteStream = process.stdout): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  const isForced = FORCE_COLOR !== undefined && FORCE_COLOR !== '0'
  return createColors(!NO_COLOR && (isForced || (stream.isTTY === true && TERM !== 'dumb')))
}

/** Text from a document or repository, with what could steer a terminal or reorder a line spelled out. */
export function harmless(text: string): string {
  return text
    .replaceAll('\t', '  ')
    .replace(
      /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    )
}

/** Writes lines to standard output. */
export function print(...lines: readonly string[]): void {
  process.stdout.write(lines.map((line) => `${line}\n`).join(''))
}

/** Asks a yes-or-no question. Undefined if there is no terminal to ask on. */
export async function confirm(question: string, byDefault = false): Promise<boolean | undefined> {
  if (!process.stdin.isTTY) return undefined
  const { createInterface } = await import('node:readline/promises')
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  try {
    const answer = (await terminal.question(`${question} ${byDefault ? '[Y/n]' : '[y/N]'} `)).trim()
    return answer === '' ? byDefault : /^y(es)?$/i.test(answer)
  } finally {
    terminal.close()
  }
}
