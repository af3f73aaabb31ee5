// Wording by which a document shows that it knows a thing to be gone.

const REMOVAL = new RegExp(
  `\\b(${[
    // "Jobs are removed by" tells what the code does.
    '(?<!\\b(?:are|be|gets?) )(removed|deleted|dropped|renamed|moved|replaced)(?! (when|if|after|on)\\b)',
    'retired|superseded|deprecated|obsolete|archived|eliminated|decommissioned|migrated|merged into|folded into',
    'formerly|former|previously|originally|historical(ly)?|used to (be|live|have|exist)|no longer|gone|defunct',
    "(does|do|did)( not|n['’]t) exist|never existed|there is no|non-?existent|no such|(deletion|removal) of",
    'if (available|present|it exists)|(?<=^\\W{0,4})(before|old|was)(?=\\W{0,2}:)',
  ]
    .join('|')
    .replaceAll(' ', '\\s')})\\b`,
  'i',
)
const NEW_HOME = /\b(moved|renamed|replaced|superseded|migrated|merged|folded) (to|into|by|with)\W{0,4}$/i
const PAST_TITLE =
  /\b(removed|deleted|deprecated|retired|legacy|archived|historical|history|change ?log|release notes|what['’]s new|migrat(ion|ing) (from|guide|notes)|breaking changes)\b|^(old|before|previous(ly)?|former(ly)?|was)\b/i
const DOUBT = /\b(not|no|never|was|were|had|instead|old|legacy|previous|before|until|once|stale)\b/gi
const DATED_NOTE = /^\W{0,4}((reconciled|revised|updated?|amended)\W{1,3}(on )?)?20\d\d-\d\d-\d\d/i
/** How far from a citation a word can still be about it. */
const REACH = 200

/** Whether the sentence around a piece of a block says that something was removed. */
export function saysRemoved(block: string, start: number, end: number): boolean {
  const before = sentencesOf(block.slice(Math.max(0, start - REACH), start), /^[^`]*`/).at(-1) ?? ''
  const after = sentencesOf(block.slice(end, end + REACH), /`[^`]*$/)[0] ?? ''
  return !NEW_HOME.test(before) && REMOVAL.test(`${before} ${after}`)
}

/** @param halfSpan what is left of a code span that the cut went through */
function sentencesOf(source: string, halfSpan: RegExp): string[] {
  const whole = source.split('`').length % 2 === 0 ? source.replace(halfSpan, '') : source
  return whole
    .replace(/`[^`]*`|\]\([^()]*\)/g, 'x')
    .replace(/\s+/g, ' ')
    .split(/(?<!e\.g|i\.e)[.!?][*_)]{0,3} /)
}

/** Whether a heading, a column or the lead-in of a list introduces things of the past. */
export function introducesPast(title: string): boolean {
  return PAST_TITLE.test(title)
}

/** Whether a paragraph or row is an entry of a log within a living document. */
export function isDatedNote(block: string): boolean {
  return DATED_NOTE.test(block)
}

export function mentionsRemoval(text: string): boolean {
  return REMOVAL.test(text)
}

/** Whether a rewording brought in a negation or a past tense. Too loose by itself, but telling once the thing is gone. */
export function gainedDoubt(earlier: string, later: string): boolean {
  const had = new Set(earlier.toLowerCase().match(DOUBT))
  return (later.toLowerCase().match(DOUBT) ?? []).some((word) => !had.has(word))
}
