// A contract's data may have any shape. These take from it what is usable.
import type { KeyPath } from '../yaml/parse.js'

export function isMap(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

export function valueAt(value: unknown, ...path: KeyPath): unknown {
  return path.reduce<unknown>(
    (above, key) => (isMap(above) || Array.isArray(above) ? (above as Record<string, unknown>)[key] : undefined),
    value,
  )
}

export function listAt(value: unknown, ...path: KeyPath): readonly unknown[] {
  const list = valueAt(value, ...path)
  return Array.isArray(list) ? list : []
}

export function stepsAt(value: unknown, ...path: KeyPath): number[] {
  return listAt(value, ...path).filter((step): step is number => Number.isInteger(step))
}

/** Undefined for text that is blank. */
export function textAt(value: unknown, ...path: KeyPath): string | undefined {
  const text = valueAt(value, ...path)
  return (typeof text === 'string' || typeof text === 'number' ? String(text).trim() : '') || undefined
}

export function choiceAt<Choice>(choices: readonly Choice[], value: unknown, ...path: KeyPath): Choice | undefined {
  return choices.find((choice) => choice === valueAt(value, ...path))
}

/** Whether a whole value still waits to be filled in. */
export function isUnfilled(value: unknown): boolean {
  return typeof value === 'string' && /^(<[^<>]+>|…|\.\.\.|tbd|todo|fixme)$/i.test(value.trim())
}
