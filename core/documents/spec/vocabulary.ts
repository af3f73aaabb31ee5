// The words for phases, test sections and rollbacks, with the spellings that config adds.
import { oncePer } from '../../memo.js'
import type { DocumentSettings } from '../settings.js'

export interface Vocabulary {
  /** Alternatives for a regular expression: the words that make a phase in any document. */
  readonly phaseWords: string
  /** Whether a heading, label or column, as `normalName` gives it, introduces tests. */
  namesTests(name: string): boolean
  namesRollback(name: string): boolean
}

/** Words that make a phase only in a declared spec. All but "step" do so only where nothing else does. */
export const LESSER_WORDS = 'step|part|pr|task|wave|sprint|week|batch|increment|iteration'

const KIND =
  '((unit|integration|e2e|end-to-end|manual|automated|regression|smoke|independent|required|final|overall|phased?|per-phase|live|new|key)[ /]){0,2}'
const TESTING =
  '(tests?|testing|verification|verify|verified( by)?|validation|validate|acceptance|acs?(?: covered)?|qa|proofs?)'
const OF_TESTING =
  '( (matrix|matrices|plans?|strategy|approach|criteria|criterion|cases?|coverage|requirements|checklist|checks?|scenarios|steps|gates?|commands?|tests?|evidence|first))?'
const CRITERIA =
  '(exit|success|completion|done) (criteria|criterion|metrics|gate|conditions?)|done[ -](when|if|means)|definition of done|dod|how to (test|verify)'
const TESTS_NAME = new RegExp(
  `^(.{1,30} (and|&|/) )?${KIND}(${TESTING}${OF_TESTING}|${CRITERIA})($| ?[(:/,]| (by|per|for|and|should|must|[&+—–-]) )`,
)
const ROLLBACK_NAME = /\b(roll(ing)?[ -]?backs?|back[ -]?out|revert(ing)?|reversibility|reversal|undo)\b/

export const vocabularyOf = oncePer(({ spellings }: DocumentSettings): Vocabulary => {
  const added = (spellings.phase ?? []).map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'))
  return {
    phaseWords: ['phase', 'milestone', 'stage', 'slice', ...added].join('|'),
    namesTests: (name) => TESTS_NAME.test(name) || (spellings['test-matrix']?.includes(name) ?? false),
    namesRollback: (name) => ROLLBACK_NAME.test(name) || (spellings.rollback?.includes(name) ?? false),
  }
})
