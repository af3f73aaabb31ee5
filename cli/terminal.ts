import { fstatSync, writeFileSync } from 'node:fs'
import { createColors } from 'picocolors'
import { UserError, errorCodeOf, messageOf } from '../core/errors.js'

export type Colors = ReturnType<typeof createColors>

/** Colour only on a terminal, unless `NO_COLOR` or `FORCE_COLOR` says otherwise. */
export function colorsFor(stream: NodeJS.WriteStream = process.stdout): Colors {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env
  const isForced = FORCE_COLOR !== undefined && FORCE_COLOR !== '0'
  return createColors(!NO_COLOR && (isForced || (stream.isTTY === true && TERM !== 'dumb')))
}

export const NO_COLORS: Colors = createColors(false)

/** What could steer a terminal or reorder a line. */
const STEERING = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu

/** A character of what makes GitHub's runner take a line of its log for an order. */
const WORKFLOW_COMMAND = /(?<=##)\[|(?<!\S):(?=:)/g

/** Text from a document or repository, with what could steer a terminal or a CI runner spelled out. */
export function harmless(text: string): string {
  const plain = text.replaceAll('\t', '  ').replace(STEERING, spelledOut)
  return process.env.GITHUB_ACTIONS ? plain.replace(WORKFLOW_COMMAND, spelledOut) : plain
}

/** JSON that is harmless too, and parses to the very same data. */
export function jsonText(data: unknown): string {
  const escaped = JSON.stringify(data, null, 2).replace(
    /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g,
    spelledOut,
  )
  return `${escaped.replaceAll('##[', '##\\u005b')}\n`
}

function spelledOut(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`
}

export function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${line}\n`).join('')
}

/** Writes lines to standard output. */
export function print(...lines: readonly string[]): void {
  write(textOf(lines))
}

export function write(text: string): void {
  try {
    // Node's stream takes a short write to a file for a whole one, which would hide a full disk.
    if (fstatSync(1).isFile()) writeFileSync(1, text)
    else process.stdout.write(text)
  } catch (error) {
    throw unwritable('Standard output', error)
  }
}

export function unwritable(name: string, error: unknown): UserError {
  const code = errorCodeOf(error)
  return new UserError(
    `${name} could not be written (${code === 'ENOSPC' ? 'the disk is full' : (code ?? messageOf(error))}).`,
  )
}

/** Asks on the terminal. Undefined if there is none. Ctrl+D and Ctrl+C reject with a `UserError` that says `ifStopped`. */
export async function ask(question: string, ifStopped: string): Promise<string | undefined> {
  if (!process.stdin.isTTY) return undefined
  const { createInterface } = await import('node:readline')
  const terminal = createInterface({ input: process.stdin, output: process.stderr })
  const answer = await new Promise<string | undefined>((resolve) => {
    terminal.once('close', () => resolve(undefined)).question(`${question} `, resolve)
  })
  terminal.close()
  if (answer !== undefined) return answer.trim()
  process.stderr.write('\n')
  throw new UserError(ifStopped)
}

/** Asks a yes-or-no question, as `ask` does. */
export async function confirm(question: string, ifStopped: string, byDefault = false): Promise<boolean | undefined> {
  const answer = await ask(`${question} ${byDefault ? '[Y/n]' : '[y/N]'}`, ifStopped)
  if (answer === undefined) return undefined
  return answer === '' ? byDefault : /^y(es)?$/i.test(answer)
}
