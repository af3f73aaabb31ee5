// Wording by which a document shows that it knows a thing to be gone, or not so.
import { singleSpaced } from '../../languages/words.js'

const REMOVAL = new RegExp(
  `\\b(${[
    // "Jobs are removed by" tells what the code does.
    '(?<!\\b(?:are|be|gets?) )(removed|deleted|dropped|renamed|moved|replaced)(?! (when|if|after|on)\\b)',
    'retired|superseded|deprecated|obsolete|archived|eliminated|decommissioned|migrated|merged into|folded into',
    'formerly|former|previously|originally|historical(ly)?|used to (be|live|have|exist)|no longer|gone|defunct',
    "(does|do|did)( not|n['’]t) exist|never existed|there is no|non-?existent|no such|(deletion|removal|deprecation) of",
    'if (available|present|it exists)|(?<=^\\W{0,4})(before|old|was)(?=\\W{0,2}:)',
  ]
    .join('|')
    .replaceAll(' ', '\\s')})\\b`,
  'i',
)
const NEW_HOME = /\b(moved|renamed|replaced|superseded|migrated|merged|folded) (to|into|by|with)\W{0,4}$/i
const PAST_TITLE =
  /\b(removed|deleted|deprecated|retired|legacy|archived|historical|change ?log|release notes|what['’]s new|migrat(ion|ing) (from|guide|notes)|breaking changes)\b|^(old|before|previous(ly)?|former(ly)?|was)\b/i
/** The history of the project or the document. "Chat history" and "History file" are things that a product has. */
const OWN_HISTORY =
  /(^[^a-z]{0,8}|\b(version|revision|release|change|update|document|project|decision|incident|status|brief|short|some|of|and) |[&/] ?)history(\W*$| (of|and)\b| ?[&/(:—–])/i
const DOUBT = /\b(not|no|never|was|were|had|instead|old|legacy|previous|before|until|once|stale)\b/gi
const DATED_NOTE = /^\W{0,4}((reconciled|revised|updated?|amended)\W{1,3}(on )?)?20\d\d-\d\d-\d\d/i
const PAST_VERB_AFTER = /^[*_]{0,2}( \w+)? (was|were|had|did|became|used to|went|took|broke)(n['’]t)?\b/
const PAST_VERB_BEFORE = /\b(was|were|had|did|became|(we|it|they|this) (once )?used)(n['’]t)?( [\w-]+){0,3} [*_]{0,2}$/i
/** "If the file was not found" tells what the code does today. */
const SUBORDINATE = /\b(if|when(ever)?|whether|unless|once|after|that|which|what|where|how|as)\b[^,;:]*$/i
const DENIAL_BEFORE =
  /(\b(not|no|never|neither|nor|without|cannot|avoid|unlike|instead of|rather than|unsupported)|n['’]t)\b[*_]{0,2}:?( (?!but\b|use\b.*,)[\w.-]+){0,4} [*_]{0,2}$/i
const DENIAL_AFTER =
  /^[*_]{0,2}( [\w.]+){0,2} \(?((is|are)( not|n['’]t) (yet )?(supported|available|implemented|an?|valid|real)|(is |are )?unsupported|not (yet )?(supported|implemented))\b/i
/** A release, a day or an incident. A bare "1.2" is more often the number of a section. */
const EVENT_TITLE =
  /^\W{0,4}(((for|in|before|until|up to) )?(version|release)s? \W?v?\d+\.\d|(new in|changed in|changes in|since) v?\d+\.\d|v\d+\.\d|\d+\.\d+\.[\dx]+\S*\W*($|\d))|\b20\d\d-\d\d-\d\d\b|^\W{0,4}(incident|outage|post-?mortem)( #?\d|:)|\b(upgrad|migrat)(e|ing) (from|to) v?\d/i
const READERS_BEFORE =
  /\b(your( [\w'’-]+){0,2}|(create|generate|write|produce|output)s?( (an?|the|new|empty|(?<=an? )\w+(?= file)|file|folder|directory|called|named|at|to)){0,5}|(saved?|written) (it )?(as|to)):? [*_]{0,2}$/i
const READERS_AFTER = /^[*_]{0,2}( (file|folder|directory))? (in|of|at|to|inside) (the root of )?your\b/i
const INSTANCE_BEFORE =
  /\b(e\.g\.|for example|for instance|such as|like|named|called|an? (sample|example|simple|basic|minimal|typical)),?( x,?( or| and)?){0,4} $/i
/** How far from a citation a word can still be about it. */
const REACH = 200

/** Whether the sentence around a piece of a block says that something was removed. */
export function saysRemoved(block: string, start: number, end: number): boolean {
  const [before, after] = sentenceAround(block, start, end)
  return !NEW_HOME.test(before) && REMOVAL.test(`${before} ${after}`)
}

/** Whether the sentence says that something was removed, or tells of the piece in the past tense. */
export function saysPast(block: string, start: number, end: number): boolean {
  if (saysRemoved(block, start, end)) return true
  const [before, after] = sentenceAround(block, start, end)
  if (NEW_HOME.test(before) || SUBORDINATE.test(before)) return false
  return PAST_VERB_AFTER.test(after) || PAST_VERB_BEFORE.test(before)
}

/** Whether the clause around a piece of a block denies it. */
export function saysNot(block: string, start: number, end: number): boolean {
  const [before, after] = sentenceAround(block, start, end)
  return DENIAL_BEFORE.test(before) || DENIAL_AFTER.test(after)
}

/** Whether the sentence gives a file to the reader. A bare name may also be just an instance of what files are called. */
export function saysReaders(block: string, start: number, end: number, isBareName: boolean): boolean {
  const [before, after] = sentenceAround(block, start, end)
  return READERS_BEFORE.test(before) || READERS_AFTER.test(after) || (isBareName && INSTANCE_BEFORE.test(before))
}

type Around = readonly [before: string, after: string]

/** Several questions are asked about one piece in a row. */
let lastAsked: { block: string; start: number; end: number; around: Around } | undefined

/** What its sentence has before and after a piece, with `x` for each code span. */
export function sentenceAround(block: string, start: number, end: number): Around {
  if (lastAsked?.start === start && lastAsked.end === end && lastAsked.block === block) return lastAsked.around
  const around: Around = [
    sentencesOf(block.slice(Math.max(0, start - REACH), start), /^[^`]*`/).at(-1) ?? '',
    sentencesOf(block.slice(end, end + REACH), /`[^`]*$/)[0] ?? '',
  ]
  lastAsked = { block, start, end, around }
  return around
}

/** @param halfSpan what is left of a code span that the cut went through */
function sentencesOf(source: string, halfSpan: RegExp): string[] {
  const whole = source.split('`').length % 2 === 0 ? source.replace(halfSpan, '') : source
  return singleSpaced(whole.replace(/`[^`]*`|\]\([^()]*\)/g, 'x')).split(/(?<!e\.g|i\.e)[.!?][*_)]{0,3} /)
}

/** Whether a heading, a column or the lead-in of a list introduces things of the past. */
export function introducesPast(title: string): boolean {
  return PAST_TITLE.test(title) || OWN_HISTORY.test(title)
}

/** Whether a heading names a moment, so that what it covers is told as it was then. */
export function isEventTitle(title: string): boolean {
  return EVENT_TITLE.test(title.slice(0, REACH))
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
