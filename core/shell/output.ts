import { linesOf } from '../repo/content.js'
import { MEGABYTE, enforce } from './limits.js'
import type { OutputLine } from './types.js'

/** What flows through a pipe. */
export interface Stream {
  readonly lines: readonly OutputLine[]
  /** True if no line end follows the last line. */
  readonly isUnterminated?: boolean
}

export interface Output extends Stream {
  /** 0 if left out, unless the program complained. */
  readonly exitCode?: number
  /** True if the exit code is the whole answer. */
  readonly silent?: boolean
  /** Set if the number of lines is exact but their text is not: why a program cannot be given that text. */
  readonly sketch?: string
}

export function lineOf(text: string, role: OutputLine['role'] = 'text', path?: string): OutputLine {
  return path === undefined ? { text, content: text, role } : { text, content: text, role, path }
}

export function streamOf(text: string, role: OutputLine['role'] = 'text'): Stream {
  const lines = linesOf(text)
  enforce('outputLines', lines.length)
  return { lines: lines.map((line) => lineOf(line, role)), isUnterminated: text !== '' && !text.endsWith('\n') }
}

export function textOf({ lines, isUnterminated }: Stream): string {
  return lines.map(({ text }) => text).join('\n') + (isUnterminated || lines.length === 0 ? '' : '\n')
}

/** A line after an edit. A count that was only trimmed is still a count. */
export function edited(line: OutputLine, text: string): OutputLine {
  if (text === line.text) return line
  return line.role === 'count' && text.trim() === line.content ? { ...line, text } : lineOf(text)
}

/** One after the other, as bytes would be: an unterminated line runs on into the next. */
export function concatenate(streams: readonly Stream[]): Stream {
  const lines: OutputLine[] = []
  let isUnterminated = false
  for (const stream of streams) {
    enforce('outputLines', lines.length + stream.lines.length)
    for (const line of stream.lines) {
      const open = isUnterminated ? lines.pop() : undefined
      isUnterminated = false
      if (open && line.text === '') lines.push(open)
      else lines.push(open ? lineOf(open.text + line.text) : line)
    }
    if (stream.lines.length > 0) isUnterminated = stream.isUnterminated ?? false
  }
  return { lines, isUnterminated }
}

export function enforceOutputLimits({ lines }: Stream): void {
  enforce('outputLines', lines.length)
  enforce('outputMegabytes', lines.reduce((size, { text }) => size + text.length, 0) / MEGABYTE)
}
