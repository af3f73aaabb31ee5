import { unsupported } from '../refusal.js'

const ESCAPES: Readonly<Record<string, string>> = { '\\': '\\', n: '\n', r: '\r', t: '\t' }

/** Reads the backslash escapes that `echo -e`, `printf` and `tr` agree on. */
export function withEscapes(text: string, program: string): string {
  return text.replace(/\\([^])/g, (escape, letter: string) => ESCAPES[letter] ?? unsupported(`${escape} in ${program}`))
}
