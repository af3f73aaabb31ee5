// The steps of judging, in order. The first that applies to a pipeline decides, and the worst pipeline stands.
import type { Evaluation, Missing, PipelineResult } from '../../shell/types.js'
import { excerpt, listed } from '../../wording.js'
import type { Check } from '../check.js'
import { hasAbsenceCue } from '../claim.js'
import { describeExpectation, type Expectation } from '../expectation.js'
import { STATUSES, type Status } from '../status.js'
import { canDrift, driftOf, type Drift } from './drift.js'
import { describeMiss, waysMet } from './meets.js'
import type { Past, PastResult } from './past.js'
import { describeResult, isEmpty, isEvaluated } from './results.js'

export interface Decision {
  readonly status: Status
  readonly step: number
  /** Sentences. */
  readonly reason?: string
  /** What to do about it. */
  readonly advice?: string
  readonly pipeline: number
  /** The earlier result that it was measured against. */
  readonly against?: PastResult
  /** The expectation that counted. */
  readonly expectation?: Expectation
  /** Text that it found before and no longer does. */
  readonly lostText?: string
  readonly lines?: Drift['lines']
}

type Ruling = Omit<Decision, 'pipeline'>

interface Case {
  readonly check: Check
  readonly now: PipelineResult
  readonly isChain: boolean
  readonly isLast: boolean
  readonly expectsAbsence: boolean
  origin(): Promise<PastResult | undefined>
  commandOrigin(): Promise<PastResult | undefined>
  lastVerified(): Promise<PastResult | undefined>
}

const LISTS_COMMITS = /^git (log|rev-list)$/
const UPDATE = 'Update the claim and its command.'
const PLACEHOLDER = /(?<![\w<])<[a-z][\w -]*>|…|\bpath\/to\//i
/** Commands whose silence is their way to say that all is well. */
const SILENT_WHEN_SOUND =
  /\bgrep (-\S+ )*(-[a-zA-Z]*L|--files-without-match)|\| ?(grep (-\S+ )*-[a-zA-Z]*v|uniq -d)[^|]*$/

export async function decide(check: Check, { pipelines }: Evaluation, past: Past): Promise<Decision> {
  const hasCue = check.expectation?.form === 'nothing' || hasAbsenceCue(check.claim)
  let worst: Decision | undefined
  for (const [pipeline, now] of pipelines.entries()) {
    const ruling: Ruling = isEvaluated(now)
      ? await rule({
          check,
          now,
          isChain: pipelines.length > 1,
          isLast: pipeline === pipelines.length - 1,
          expectsAbsence: hasCue || now.toleratesFailure || SILENT_WHEN_SOUND.test(now.text),
          origin: () => past.atOrigin(pipeline),
          commandOrigin: () => past.atCommandOrigin(pipeline),
          lastVerified: () => past.whenLastVerified(pipeline),
        })
      : unchecked(now.unchecked)
    if (!worst || STATUSES.indexOf(ruling.status) > STATUSES.indexOf(worst.status)) worst = { ...ruling, pipeline }
  }
  return worst ?? { ...unchecked('it looks at nothing in the repository'), pipeline: 0 }
}

async function rule(one: Case): Promise<Ruling> {
  const early = (await placeholder(one)) ?? (await gone(one))
  if (early) return early
  const stated = await statedExpectation(one)
  // Nothing was to be found and nothing is: what the origin had, against its own words, cannot fault that.
  if (stated?.status === 'broken' || (stated && isEmpty(one.now))) return stated
  const later = (await lostMatch(one)) ?? (stated ? undefined : await emptiness(one)) ?? (await drift(one, stated))
  return later ?? stated ?? { status: 'holds', step: 8 }
}

function unchecked(clause: string, step = 1): Ruling {
  return {
    status: 'unchecked',
    step,
    reason: `Not evaluated: ${clause}.`,
    advice: 'Check it by hand, or use a command that only reads the repository.',
  }
}

async function placeholder(one: Case): Promise<Ruling | undefined> {
  const written = PLACEHOLDER.exec(one.now.text)?.[0]
  if (!written || !isEmpty(one.now)) return undefined
  const origin = await one.origin()
  return origin && !isEmpty(origin.result) ? undefined : unchecked(`${written} is a placeholder`)
}

async function gone(one: Case): Promise<Ruling | undefined> {
  const { missing, programs, exitCode } = one.now
  if (missing.length === 0 || (programs[0] === 'test' && exitCode === 0)) return undefined
  const origin = await one.origin()
  const names = listed(
    missing.map(({ name }) => name),
    'and',
    3,
  )
  const wasMissing = origin && origin.result.missing.length >= missing.length
  if (programs[0] === 'ls' || programs[0] === 'test') {
    const mustNotExist = one.check.expectation?.form === 'nothing' && !one.isChain
    if (mustNotExist && !isEmpty(one.now)) return undefined
    if (mustNotExist || (one.expectsAbsence && (wasMissing || !origin))) return { status: 'holds', step: 2 }
    if (wasMissing)
      return unchecked(`${names} was not there when this was written either, so it is taken to be made at run time`, 2)
  }
  const reason = `${describeMissing(missing, names, Boolean(origin && !wasMissing))}${wasMissing && missing[0]?.kind !== 'revision' ? `, and did not when this was written ${when(origin)}` : ''}.`
  return { status: 'broken', step: 2, reason, advice: UPDATE, against: origin }
}

function describeMissing(missing: readonly Missing[], names: string, wasThere: boolean): string {
  const many = missing.length > 1
  if (missing.every(({ kind }) => kind === 'revision'))
    return `This repository has no ${many ? 'commits' : 'commit'} ${names}`
  const verb = missing.every(({ kind }) => kind === 'glob') ? 'match any file' : 'exist'
  if (!wasThere) return `${names} ${many ? 'do' : 'does'} not ${verb}`
  return `${names} no longer ${many ? verb : verb.replace(/^\w+/, (word) => (word === 'match' ? 'matches' : 'exists'))}`
}

async function statedExpectation(one: Case): Promise<Ruling | undefined> {
  const { check, now } = one
  const verdict = (expectation: Expectation, isMet: boolean, origin?: PastResult): Ruling => {
    if (isMet) return { status: 'holds', step: 3, expectation }
    const reason = `The document ${describeExpectation(expectation)
      .replace('expect', 'expects')
      .replace(/s unchanged$/, 's no change')}, but ${describeMiss(expectation, now, origin?.result)}.`
    return {
      status: 'broken',
      step: 3,
      expectation,
      reason,
      advice: 'Mend the code, or update the claim.',
      against: origin,
    }
  }
  const stated = check.expectation
  if (stated && (!one.isChain || stated.form === 'unchanged')) {
    const needsOrigin = stated.form === 'unchanged' || stated.form === 'only' || waysMet(stated, now).length === 0
    const origin = needsOrigin ? await one.origin() : undefined
    // "Unchanged" promises nothing about a result that was empty all along, so the later steps still look at it.
    if (stated.form === 'unchanged' && isEmpty(now) && (!origin || isEmpty(origin.result))) return undefined
    return verdict(stated, waysMet(stated, now, origin?.isPartial ? undefined : origin?.result).length > 0, origin)
  }
  const guesses = (stated ? [stated] : check.guesses).filter(({ form }) => one.isLast || form === 'text')
  const origin = guesses.length > 0 ? await one.origin() : undefined
  if (!origin || origin.isPartial) return undefined
  const rulings = guesses.flatMap((guess) => {
    const ways = waysMet(guess, origin.result)
    const isMet = waysMet(guess, now, origin.result).some((way) => ways.includes(way))
    return ways.length > 0 ? verdict(guess, isMet, origin) : []
  })
  return rulings.find(({ status }) => status === 'broken') ?? rulings[0]
}

async function lostMatch(one: Case): Promise<Ruling | undefined> {
  const { now } = one
  if (isEmpty(now)) {
    const origin = await one.origin()
    if (!origin || isEmpty(origin.result)) return undefined
    const reason = now.silent
      ? `Succeeded when written ${when(origin)}; fails now.`
      : `Found ${describeResult(origin.result)} when written ${when(origin)}; finds ${describeResult(now)} now.`
    const lostText = origin.result.searches[0]?.alternatives.find(({ matched }) => matched)?.literal
    return { status: 'broken', step: 4, reason, advice: UPDATE, against: origin, lostText }
  }
  if (!now.searches.some((search) => search.alternatives.some(({ matched }) => !matched))) return undefined
  for (const past of [await one.origin(), await one.commandOrigin()]) {
    const dead = now.searches.flatMap((search, index) =>
      search.alternatives.filter(
        ({ matched }, order) => !matched && past?.result.searches[index]?.alternatives[order]?.matched,
      ),
    )
    if (!past || dead.length === 0) continue
    const patterns = listed(
      dead.map(({ pattern }) => `"${excerpt(pattern, 50)}"`),
      'and',
      3,
    )
    const reason = `${patterns} matched when written ${when(past)}, and no longer ${dead.length > 1 ? 'do' : 'does'}. The rest of the pattern still matches.`
    return {
      status: 'broken',
      step: 4,
      reason,
      advice: 'Update the claim and the pattern.',
      against: past,
      lostText: dead[0]?.literal ?? longestWordOf(dead[0]?.pattern ?? ''),
    }
  }
  return undefined
}

async function emptiness(one: Case): Promise<Ruling | undefined> {
  const { now, expectsAbsence } = one
  if (isEmpty(now)) {
    if (expectsAbsence || LISTS_COMMITS.test(now.programs[0] ?? '')) return { status: 'holds', step: 6 }
    const origin = await one.origin()
    const reason = `${now.silent ? 'Fails' : 'Finds nothing'}${origin && !origin.isPartial ? `, as it did when written ${when(origin)}` : ''}.`
    return {
      status: 'broken',
      step: 6,
      reason,
      advice: 'Mend the command, or add "expect nothing" if that is the point.',
      against: origin,
    }
  }
  const origin = expectsAbsence ? await one.origin() : undefined
  if (!origin || origin.isPartial || !isEmpty(origin.result)) return undefined
  const reason = `The claim is about an absence. It found nothing when written ${when(origin)}, and ${now.silent ? 'succeeds' : `finds ${describeResult(now)}`} now.`
  return { status: 'broken', step: 5, reason, advice: 'Mend the code, or update the claim.', against: origin }
}

async function drift(one: Case, stated: Ruling | undefined): Promise<Ruling | undefined> {
  const past = canDrift(one.now) ? await one.lastVerified() : undefined
  if (!past || past.result === one.now || isEmpty(past.result)) return undefined
  const comparesCounts = !past.isPartial && !(stated?.expectation && 'count' in stated.expectation)
  const found = driftOf({ claim: one.check.claim, before: past.result, now: one.now, comparesCounts })
  const advice = 'Read the claim again; `stilltrue verify` then moves the stamp.'
  return found && { status: 'changed', step: 7, ...found, advice, against: past, expectation: stated?.expectation }
}

function longestWordOf(pattern: string): string | undefined {
  return pattern
    .replace(/\\\w/g, ' ')
    .match(/\w{3,}/g)
    ?.sort((a, b) => b.length - a.length)[0]
}

function when({ commit }: PastResult): string {
  return `(${commit.id.slice(0, 7)}, ${commit.date})`
}
