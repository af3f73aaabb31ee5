// "Defaults to 5150": a value that the code gave a name when it was written, where the same place now gives another.
import type { DocumentView } from '../../documents/store.js'
import { isVariableName } from '../../languages/spelling.js'
import { query } from '../../query/query.js'
import { summaryOf } from '../../repo/history.js'
import { excerpt } from '../../wording.js'
import type { ClaimKind, Place, Verdict } from '../kind.js'
import { bindingsNear, changeBefore, changeSince, isSamePlace, type Change } from './change.js'
import type { ValueClaim } from './extract/index.js'
import { isBoolean, isSame } from './literals.js'
import { bindingsUntil, placeOf, type Binding } from './lookup.js'

interface Seen {
  readonly agreeing?: Required<Place>
  /** By each of the claim's names, what the code has instead. */
  readonly others: readonly (readonly Binding[])[]
}

/** It is asked without the claim's place, so that it outlasts edits to the document. */
const lookedUp = query('value', lookUp, { isSaved: false })

async function lookUp(
  view: DocumentView,
  { names, sense, readings }: Pick<ValueClaim, 'names' | 'sense' | 'readings'>,
): Promise<Seen> {
  const others: Binding[][] = []
  for (const name of names) {
    const isDeclared = (one: Binding): boolean => one.form !== 'field' && isSame(one.readings, readings)
    // `maxRetries` in some other file does not speak for a `MAX_RETRIES` that is declared too.
    const isAsWritten = (one: Binding): boolean => !isVariableName(name) || one.name === name
    const bindings = await bindingsUntil(view, name, sense, (one) => isDeclared(one) && isAsWritten(one))
    const agreeing = bindings.filter((binding) => isSame(binding.readings, readings))
    const declared = bindings.filter(isAsWritten).find(isDeclared) ?? bindings.find(isDeclared)
    if (declared) {
      const rivals = isAsWritten(declared) ? [] : bindings.filter((one) => isAsWritten(one) && one.form !== 'field')
      return { agreeing: placeOf(declared), others: [...others.map(() => []), rivals] }
    }
    // A caller that passes the old value does not keep it the default.
    const defaults = bindings.filter(({ form }) => form === 'default')
    if (agreeing[0]) return { agreeing: placeOf(agreeing[0]), others: [...others.map(() => []), defaults] }
    others.push(bindings)
  }
  return { others }
}

export const valueKind: ClaimKind<ValueClaim, Seen, Verdict & { change?: Change; isOlder?: boolean }> = {
  id: 'value',
  keywords: ['default', '`', 'port ', 'localhost'],
  extract: async (document) => (await import('./extract/index.js')).valuesIn(document),
  identity: ({ text, names, nameAt }, now) => (nameAt && now ? (names[0] ?? text) : text),
  identityAt: ({ nameAt }) => nameAt,
  essence: ({ others }) =>
    others
      .flat()
      .map(({ path, text }) => `${path} ${text}`)
      .join(),

  observe: ({ names, sense, readings }, view) => lookedUp(view, { names, sense, readings }),

  async compare(claim, { agreeing, others }, past) {
    const unchanged: Verdict = { status: agreeing ? 'holds' : 'unchecked', backedBy: agreeing }
    if (others.flat().length === 0) return unchanged
    let change: Change | undefined
    const since = await past.lastTrue(async ({ view }) => {
      for (const [index, name] of claim.names.entries())
        change ??= await changeSince(view, claim, name, others[index] ?? [])
      return change !== undefined
    })
    if (since) return { status: 'changed', since, change }
    // A change that was found all the same is one that the wording has since owned up to.
    const { steps } = await past.trail()
    if (agreeing || change || steps.length === 0) return unchanged
    const [view, document] = [await past.filesAt(steps.length), steps.at(-1)?.document ?? '']
    const found = await changeBefore(view, claim, others[0] ?? [])
    if (!found) return unchanged
    const old = view.at(found.commit.id)
    const then = {
      claim,
      document,
      commit: summaryOf(found.commit),
      view: old,
      seen: () => valueKind.observe(claim, old, document),
    }
    return { status: 'changed', since: then, change: found.change, isOlder: true }
  },

  async statusIn(view, { claim, verdict: { change } }) {
    const bindings = change ? await bindingsNear(view, claim, change.name, [change.was, change.is]) : []
    const same = bindings.filter((binding) => change && isSamePlace(binding, change.was))
    return same.length === 0 || same.some(({ readings }) => isSame(readings, claim.readings)) ? 'holds' : 'changed'
  },

  explain({ claim, verdict: { change, isOlder } }) {
    if (!change) return Promise.resolve(undefined)
    const { was, is } = change
    const name = change.name.startsWith('default_') ? is.name : change.name
    const cause = placeOf(is)
    const verb = claim.sense === 'default' && name === change.name ? 'defaults to' : 'is'
    return Promise.resolve({
      rule: 'claim-value',
      subject: `value ${name} ${claim.text}`,
      topic: `${is.key} ${claim.readings[0]}`,
      message: `This says ${name} ${verb} ${claim.text}, but ${cause.path} now has ${excerpt(is.text)}. It had ${excerpt(was.text)} ${isOlder ? 'before' : 'when this was written'}.`,
      cause,
      fact: !isBoolean(was.readings)
        ? { name, change: { was: was.readings, is: is.readings, text: excerpt(is.text) } }
        : undefined,
    })
  },
}
