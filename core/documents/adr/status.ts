import { frontMatterValue } from '../../markdown/front-matter.js'
import { sectionsUnder, type Section } from '../../markdown/outline.js'
import { isPlaceholder, textOf } from '../../markdown/text.js'
import { pointOf } from '../../markdown/tree.js'
import { excerpt } from '../../wording.js'
import { namesIn, type Part } from './parts.js'
import { CONTEXT, DECISION, STATUS } from './spellings.js'
import { leadingState, stateOf } from './state.js'
import type { Status } from './types.js'

const LONGEST_TEXT = 200

/** The line on which the metadata ends and the argument begins. */
export function headEndOf(parts: readonly Part[]): number {
  const opensBody = (part: Part): boolean => CONTEXT.test(part.name) || DECISION.test(part.name)
  return parts.find((part) => part.form === 'heading' && part.depth > 1 && opensBody(part))?.at.line ?? Infinity
}

/** The part that states the decision's own status. Further down, "Status:" is as often that of a task or an option. */
export function statusPartOf(parts: readonly Part[]): Part | undefined {
  const headEnd = headEndOf(parts)
  const stated = parts.filter((part) => namesIn(part).some((name) => STATUS.test(name)) && isStated(part.text()))
  return (
    stated.find((part) => part.at.line < headEnd && (part.name !== 'state' || stateOf(part.text()))) ??
    stated.find((part) => part.form === 'heading' && part.name !== 'state') ??
    stated.find((part) => stateOf(part.text()))
  )
}

export function statusesOf(frontMatter: string, part: Part | undefined, scope: Section): Status[] {
  const declared = frontMatterValue(frontMatter, 'status')
  const hasValue = declared && isStated(declared.value) && !/^(null|~)$/.test(declared.value)
  const written = part ? statusOf(part.text(), part.at) : bareStatusOf(scope)
  return [
    ...(hasValue ? [statusOf(declared.value, { line: declared.line, column: 1 })] : []),
    ...(written ? [written] : []),
  ]
}

/** A template's "proposed | accepted | rejected" states nothing. */
function isStated(text: string): boolean {
  const choices = (text.split('\n', 1)[0] ?? '').split(/[|/]/, 8).filter((choice) => leadingState(choice))
  return (
    choices.length < 3 &&
    !isPlaceholder(text.replace(/^\[(\w+)\]$/, (whole, word: string) => (leadingState(word) ? word : whole)))
  )
}

function statusOf(text: string, at: Status['at']): Status {
  // A line break ends the status unless it only wraps a sentence.
  const [opening = ''] = text.slice(0, LONGEST_TEXT * 2).split(/\n(?=\p{Lu})(?!ADR)/u)
  return { text: excerpt(opening, LONGEST_TEXT), state: stateOf(text), at }
}

/** "Accepted on 2026-01-01", alone under the title. */
function bareStatusOf(scope: Section): Status | undefined {
  const opening = sectionsUnder(scope)
    .slice(0, 2)
    .flatMap(({ blocks }) => blocks.slice(0, 2))
  for (const block of opening) {
    const text = textOf(block)
    const word = leadingState(text)?.word
    const rest = word === undefined ? undefined : text.slice(text.indexOf(word) + word.length)
    if (rest !== undefined && /^(\P{L}*$|\P{L}*\d{4}| (on|by) )/u.test(rest.slice(0, 80)))
      return statusOf(text, pointOf(block))
  }
  return undefined
}
