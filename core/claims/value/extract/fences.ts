// The defaults in a fence. Unless it says that a value is one, a fence shows what a reader might choose.
import type { Code } from 'mdast'
import { linesOfFence, type Block } from '../../../markdown/blocks.js'
import { textOf } from '../../../markdown/text.js'
import { settingsIn } from '../settings.js'
import { DEFAULTS_TO, REACH, sentenceBefore, valueAt, type Found } from './stated.js'

type Line = ReturnType<typeof linesOfFence>[number]

const LISTS_DEFAULTS =
  /^\W*(the )?defaults?( (values|config(uration)?|settings|options))?\W*$|\b(defaults|default (values|config(uration)?|settings|options))\b[^.]{0,40}:\W*$/i
const OVERRIDES = /\b(overrid|chang|customi[sz]|replac|extend|instead|example|disabl|set\b)/i
const MARKED_DEFAULT = /(\/\/|#) ?\(?(the )?default( value)?\)?\.?$/i
/** A flag in help text, or a key. */
const ENTRY = /^[\s[]*(?:-\w,? )?(?:--([A-Za-z][\w.-]+)|["']?([A-Za-z_][\w.-]+)["']?\??(?::| =))/
const COMMENT = /^\s*(#|\/\/|\/?\*)/
const MOST_COMMENT_LINES = 6

export function inFence(block: Block<Code>): Found[] {
  const { node, lead, section } = block
  const isData = /^(ya?ml|toml|jsonc?|json5|ini|js|ts)$/.test(node.lang ?? '')
  const introduction =
    (isData && lead?.type === 'paragraph' && sentenceBefore(textOf(lead))) || section.title.slice(0, REACH)
  const isListing = isData && LISTS_DEFAULTS.test(introduction) && !OVERRIDES.test(introduction)
  if (!isListing && !/default/i.test(node.value)) return []
  const lines = linesOfFence(block)
  const told = lines.flatMap((_, index) => toldOn(lines, index))
  const toldAt = new Set(told.map(({ names }) => names[0]?.offset))
  const mayList = isListing || (isData && lines.some(({ text }) => MARKED_DEFAULT.test(text)))
  const listed = (mayList ? settingsIn(`any.${node.lang}`, node.value) : []).flatMap((setting): Found[] => {
    const { name, text, scope } = setting
    const { text: line = '', start = 0 } = lines[setting.line - 1] ?? {}
    const [nameIndex, index] = [line.indexOf(name), line.indexOf(text, line.indexOf(name) + name.length)]
    if (!(isListing || MARKED_DEFAULT.test(line)) || nameIndex === -1 || index === -1 || toldAt.has(start + nameIndex))
      return []
    const names = [{ name: scope[0] ? `${scope[0]}.${name}` : name, offset: start + nameIndex }]
    return [{ text, offset: start + index, names, sense: 'default' }]
  })
  return [...told, ...listed]
}

/** A default that is told on the line of an entry, or in the comment above it. */
function toldOn(lines: readonly Line[], index: number): Found[] {
  const { text = '', start = 0 } = lines[index] ?? {}
  const [match] = text.length > 2 * REACH ? [] : text.matchAll(DEFAULTS_TO)
  if (!match || match.groups?.noun) return []
  const owner = lines.slice(index, index + MOST_COMMENT_LINES).find((line) => !COMMENT.test(line.text))
  const entry = owner && ENTRY.exec(owner.text.slice(0, REACH))
  const name = entry?.[1] ?? entry?.[2]
  const after = match.index + match[0].length
  const value = valueAt(text.slice(after), start + after)
  if (!owner || !name || !value || /^default/i.test(name)) return []
  return [{ ...value, names: [{ name, offset: owner.start + owner.text.indexOf(name) }], sense: 'default' }]
}
