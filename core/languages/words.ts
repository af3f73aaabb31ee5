import { memo } from '../memo.js'

/** Where a text has `word` with no letter, digit or underscore beside it. */
export function offsetsOfWord(text: string, word: string): number[] {
  const offsets: number[] = []
  for (let at = nextWord(text, word, 0); at !== -1; at = nextWord(text, word, at + word.length)) offsets.push(at)
  return offsets
}

export function offsetsByWord(text: string): Map<string, number[]> {
  const offsets = new Map<string, number[]>()
  for (const { 0: word, index } of text.matchAll(/\w+/g)) memo(offsets, word, () => []).push(index)
  return offsets
}

export function hasWord(text: string, word: string): boolean {
  return nextWord(text, word, 0) !== -1
}

function nextWord(text: string, word: string, from: number): number {
  let at = word ? text.indexOf(word, from) : -1
  while (at !== -1 && (isInWord(text, at - 1) || isInWord(text, at + word.length)))
    at = text.indexOf(word, at + word.length)
  return at
}

function isInWord(text: string, at: number): boolean {
  return /\w/.test(text[at] ?? '')
}

/** On one line, with one space for each run of white space. A lone space is not matched, since it needs no replacing. */
export function singleSpaced(text: string): string {
  return text.replace(/\s\s+|[^\S ]/g, ' ')
}

/** Everything in a text that could be an identifier. */
export function wordsIn(text: string): Set<string> {
  return new Set(text.match(/[A-Za-z_]\w{2,}/g))
}

/** Every run of the characters that names are made of, however short. */
export function namesIn(text: string): Set<string> {
  return new Set(text.match(/[\w$]+/g))
}
