// What makes a risky change safe, wherever in the document it is said.
import type { MarkdownDocument } from '../../markdown/document.js'
import { hasContent } from '../../markdown/outline.js'
import { isPlaceholder } from '../../markdown/text.js'
import { affirms, flagNamesIn, saysOffByDefault, waivesFlag } from './flags.js'
import type { Layout } from './layout.js'
import type { Safeguards } from './model.js'
import { sentencesOf, titleSectionOf, type Passage } from './passages.js'
import type { Vocabulary } from './vocabulary.js'

const ROLLS_BACK =
  /\b(?:to (?:roll (?:it )?back|revert|undo (?:it|this))\b|roll(?:s|ed|ing)? ?back(?: (?:is|by|with|via|means)\b| ?[=:] (?!tb[dc]|todo|n\/a|none|[<{[])\S)|revert(?:ed|ing)? (?:is|by|with|via)\b)/i
const LIVE_CHECK = /\b(?:no-?op|safe to flip|dry[ -]runs?|shadow(?:ed|ing)?|canary|canaried)\b/i
const LIVE = /\b(?:live|production|prod)\b/i
const CHECKED = /\b(?:verifi(?:ed|cation)|check(?:ed)?|confirmed|validated|tested|compared|measured)\b/i
const ESCAPE_HATCH = /\b(?:escape[ -]hatch|opt(?:s|ed|ing)?[ -]out|kill[ -]?switch)/i
const OFF_VALUE =
  /\b[A-Z][A-Z\d_]{2,60}=["']?(?:0|false|off|no)\b|`[\w.-]{2,60} ?[=:] ?["']?(?:0|false|off|no)["']?`|`--(?:no|disable)-[a-z]|\bset(?:ting)? `[^`]{1,80}` (?:back )?to `?(?:0|false|off)\b/i

export function safeguardsOf(
  document: MarkdownDocument,
  passages: readonly Passage[],
  layout: Layout,
  vocabulary: Vocabulary,
): Safeguards {
  const sentences = sentencesOf(passages)
  // An unticked box is a check that has yet to be made.
  const made = sentencesOf(passages.filter(({ isChecked }) => isChecked !== false))
  const outside = sentencesOf([...layout.rest, ...layout.tests.flatMap((part) => part.passages)])
  const unnamed = outside.filter((sentence) => /\b(flags?|toggles?|gated|off)\b/i.test(sentence))
  return {
    hasRollback:
      hasRollbackPart(document, passages, vocabulary) || sentences.some((sentence) => affirms(sentence, ROLLS_BACK)),
    hasLiveCheck: made.some((one) => affirms(one, LIVE_CHECK) || (affirms(one, CHECKED) && affirms(one, LIVE))),
    hasEscapeHatch:
      sentences.some((sentence) => affirms(sentence, ESCAPE_HATCH)) ||
      passages.some(({ text }) => OFF_VALUE.test(text)),
    waivesFlag: waivesFlag(outside),
    flagsOff: [
      ...new Set([
        ...sentences.filter(saysOffByDefault).flatMap(flagNamesIn),
        ...passages.flatMap((row) =>
          sentencesOf(row.row ? [row] : []).some(saysOffByDefault) ? flagNamesIn(row.text) : [],
        ),
        ...(unnamed.some((sentence) => saysOffByDefault(sentence) && flagNamesIn(sentence).length === 0) ? ['*'] : []),
      ]),
    ],
  }
}

function hasRollbackPart(document: MarkdownDocument, passages: readonly Passage[], vocabulary: Vocabulary): boolean {
  const title = titleSectionOf(document)
  const says = (name: string, value: string): boolean =>
    vocabulary.namesRollback(name) && !isPlaceholder(value) && !/^none\W*$/i.test(value)
  return (
    document.sections().some((part) => part !== title && vocabulary.namesRollback(part.name) && hasContent(part)) ||
    document.fields().some(({ name, value }) => says(name, value)) ||
    passages.some(({ row }) => row?.cells.some((cell, column) => says(row.table.columns[column] ?? '', cell)))
  )
}
