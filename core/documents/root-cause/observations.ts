// What a refuter may see: the facts, without what the author made of them.
import type { Nodes } from 'mdast'
import type { Section } from '../../markdown/outline.js'
import { isPlaceholder, normalName, textOf } from '../../markdown/text.js'
import { roleOf } from '../progress/labels.js'
import type { DocumentSettings } from '../settings.js'
import { namesNegatives, namesRefuter } from './evidence.js'
import { besideName, isInside, type Passage } from './passages.js'
import { namesRootCause, type Scope } from './scopes.js'

export interface Observation {
  /** The heading or label that it stands under. */
  readonly title: string
  /** A line for each paragraph, item or row. */
  readonly lines: readonly string[]
}

const OBSERVED =
  /\b(symptoms?|observations?|observed|what (happened|we saw)|impact|timeline|evidence|facts|measurements?|reproduction|repro|steps to reproduce|detection)\b|^(logs?|errors?|data)$/
const FALLBACK = /^((incident|executive) )?(summary|overview|problem( statement)?|description)$/
const REASONING =
  /\b(analysis|why|whys|hypothes[ie]s|discussion|conclusions?|lessons|fix|remediation|resolution|action items|interpretations?)\b/
/** From a word that starts an explanation to the end of its sentence. */
const EXPLANATION =
  /[,;]? ?\b(because|which (means|shows|proves|suggests|explains|rules out|confirms)|therefore|due to|caused by|(?<=, )(since|so|as)|(this|that) (means|shows|proves|suggests|explains|rules out|confirms))\b([^.]|\.(?! |$))*/gi

export function observationsOf({ passages }: Scope, settings: DocumentSettings): Observation[] {
  const isWithheld = (one: Passage): boolean =>
    one.section?.depth !== 1 &&
    (namesRootCause(one, settings) || namesRefuter(one, settings) || REASONING.test(one.name))
  const isObserved = (one: Passage): boolean =>
    namesNegatives(one, settings) || (!isWithheld(one) && one.section?.depth !== 1 && OBSERVED.test(one.name))
  const chosen = outermost(passages.filter(isObserved))
  const isFallback = (one: Passage): boolean =>
    FALLBACK.test(one.name) || (!one.section && roleOf(one.name, settings) === 'got')
  const hasFailure = chosen.some((one) => !namesNegatives(one, settings))
  // An outcome that follows the refuter is theirs.
  const refutedAt = passages.find((one) => namesRefuter(one, settings))?.at.line ?? Infinity
  const fallbacks = hasFailure ? [] : passages.filter((one) => isFallback(one) && one.at.line < refutedAt)
  const withheld = new Set(passages.filter(isWithheld).map(({ name }) => name))
  return outermost([...fallbacks, ...chosen].sort((a, b) => a.at.line - b.at.line))
    .map((passage) => ({ title: passage.label.replace(/[:：].*/s, ''), lines: linesOf(passage, withheld) }))
    .filter(({ lines }) => lines.length > 0)
}

function outermost(passages: readonly Passage[]): Passage[] {
  const kept: Passage[] = []
  for (const passage of passages) {
    const last = kept.at(-1)
    if (!last || !isInside(passage, last)) kept.push(passage)
  }
  return kept
}

/** @param withheld the names of the sections and labels to leave out */
function linesOf(passage: Passage, withheld: ReadonlySet<string>): string[] {
  const isShown = (text: string): boolean => !withheld.has(normalName(/^[^:(]*/.exec(text)?.[0] ?? ''))
  const textsOf = (section: Section): string[] => [
    ...section.blocks.flatMap(unwrapped).filter(isShown),
    ...section.children.flatMap((child) => (isShown(child.title) ? [`${child.title}:`, ...textsOf(child)] : [])),
  ]
  const { section, label } = passage
  return (section ? [besideName(label), ...textsOf(section)] : [passage.text().replaceAll('\n', ' ')])
    .map((text) =>
      text.startsWith('    ')
        ? text
        : text
            .replace(EXPLANATION, '')
            .replace(/\. ?\./g, '.')
            .trim(),
    )
    .filter((text) => text.startsWith('| ---') || !isPlaceholder(text))
}

/** Output that was pasted in a fence is indented, and stays as it is. */
function unwrapped(node: Nodes): string[] {
  if (node.type === 'code') return node.value.split('\n').map((line) => `    ${line}`)
  if (node.type === 'table') {
    const [header, ...rows] = node.children.map((row) => `| ${textOf(row)} |`)
    return [header ?? '', `|${' --- |'.repeat(node.children[0]?.children.length ?? 1)}`, ...rows]
  }
  if (node.type === 'blockquote') return node.children.flatMap(unwrapped)
  if (node.type !== 'list') return [textOf(node).replaceAll('\n', ' ')]
  return node.children.flatMap((item) =>
    item.children.flatMap(unwrapped).map((text, index) => (index === 0 ? `- ${text}` : text)),
  )
}
