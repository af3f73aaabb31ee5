// Environment variables, and the constants that are written like them.
import { isManifest } from '../../../languages/bindings/manifests.js'
import { symbolDefinedBy } from '../../../languages/bindings/symbols.js'
import { isVariablePrefix, mayReadVariable, readsVariable } from '../../../languages/bindings/variables.js'
import type { Source, Use } from '../../../languages/source.js'
import { oncePer } from '../../../memo.js'
import type { View } from '../../../query/view.js'
import { findUse, OTHER_CODE, PRODUCT, PRODUCT_CODE, sourceAt } from '../codebase.js'
import { halvesOf } from '../pieces.js'
import { isNamedAfterProject } from '../project.js'
import { definedBy, presenceBy, UNCLEAR, wordsDefinedIn, type NameSort } from './sort.js'

/** The system, a runtime or a CI service reads or sets these, whether or not the product does. */
const TOOLS = [
  'XDG LC LD DYLD TERM TMUX WSL BASH ZSH SSL SSH OPENSSL CURL GIT GITHUB GH RUNNER CI HOMEBREW DOCKER KUBERNETES',
  'NODE NPM YARN PNPM PYTHON PIP UV CONDA PYTEST CGO CARGO RUST RUSTC RUSTUP JAVA GRADLE MAVEN ANDROID',
  'DOTNET ASPNETCORE NUGET RAILS RACK BUNDLE GEM PUB FLUTTER CMAKE MACOSX AWS AZURE OTEL CUDA HIP ROCR HSA',
]
const STANDARD = new RegExp(
  String.raw`^((${TOOLS.join(' ').replaceAll(' ', '|')})_|\w+_PROXY$|(NO|FORCE)_COLOR$|GOOGLE_APPLICATION_|VIRTUAL_ENV$|SOURCE_DATE_|PKG_CONFIG)`,
)

const defines = (use: Use): boolean => readsVariable(use) || symbolDefinedBy(use) !== undefined

export const variable: NameSort = {
  async presence({ name }, today) {
    const presence = await presenceBy(today, name, { among: PRODUCT }, defines, mayReadVariable)
    if (presence.state !== 'absent') return presence
    if (STANDARD.test(name) && !(await isNamedAfterProject(name, today))) return UNCLEAR
    for (const [prefix, , rest] of halvesOf(name)) {
      const field = (await prefixOf(prefix, today, rest))?.source.usesInAnySpelling(rest).find(symbolDefinedBy)
      if (field) return definedBy(field)
    }
    return presence
  },

  phrasesOf: ({ name }) => [name, ...halvesOf(name).map(([prefix, , rest]) => `"${prefix}" ${rest}`)],

  bindingIn({ name }, source) {
    const uses = source.uses(name)
    const isRead = uses.some(readsVariable) || hasFieldBehind(name, source)
    return isRead || uses.some(defines) ? { path: source.path, noun: isRead ? 'variable' : 'constant' } : undefined
  },

  async mayRemain({ name }, { noun }, _, today) {
    if (await findUse(today, name, { among: OTHER_CODE }, defines)) return true
    return noun === 'variable' && ((await mayBeBuilt(name, today)) || isReadByDependency(name, today))
  },

  definedIn: (source) => wordsDefinedIn(source, /\b[A-Z][A-Z\d]*_\w+/g, defines),
}

/** Whether the product may put the name together: from a prefix and a field, from a field alone, or from a suffix. */
async function mayBeBuilt(name: string, today: View): Promise<boolean> {
  const search = { among: PRODUCT, inAnySpelling: true }
  const makesVariables = ({ source }: Use): boolean =>
    /BaseSettings|AutomaticEnv|envconfig|\benvy::|ConfigurationProperties|\benv[,)]|\.env\(\)/.test(source.code)
  if (await findUse(today, name, search, (use) => use.word !== name && (makesVariables(use) || use.isWholeString)))
    return true
  for (const [prefix, , rest] of halvesOf(name)) {
    const isPiece = ({ before }: Use): boolean => /(["'`}]|%s)$/.test(before)
    if (await findUse(today, `_${rest}`, { among: PRODUCT_CODE }, isPiece)) return true
    const hasPrefix =
      (await findUse(today, `${prefix}_`, { among: PRODUCT_CODE }, () => true)) ?? (await prefixOf(prefix, today))
    if (hasPrefix && (await findUse(today, rest.split('__').at(-1) ?? rest, search, () => true))) return true
  }
  return false
}

/** @param field a word that the file must have too */
async function prefixOf(prefix: string, view: View, field = ''): Promise<Use | undefined> {
  for (const path of await view.filesWithWords([`"${prefix}" ${field}`], PRODUCT_CODE)) {
    const source = await sourceAt(view, path)
    const found = source && prefixIn(source, prefix)
    if (found) return found
  }
  return undefined
}

function prefixIn(source: Source, prefix: string): Use | undefined {
  const isQuoted = ({ before, word, after }: Use): boolean =>
    /["'`]$/.test(before) && !word.includes('-') && /^["'`:.]/.test(after)
  return (mayHavePrefix(source) ? source.usesInAnySpelling(prefix) : []).find(
    (use) => isQuoted(use) && isVariablePrefix(use),
  )
}

const mayHavePrefix = oncePer(({ text }: Source): boolean =>
  /prefix|envconfig|AddEnvironmentVariables|\.env\(|env\.Provider/i.test(text),
)

/** Whether a settings library makes the variable from a field, in the file that gives the prefix. */
function hasFieldBehind(name: string, source: Source): boolean {
  return halvesOf(name).some(
    ([prefix, , rest]) => prefixIn(source, prefix) && source.usesInAnySpelling(rest).some(symbolDefinedBy),
  )
}

/** The client of a service reads `SERVICE_API_KEY` by itself, so the product need not. */
async function isReadByDependency(name: string, today: View): Promise<boolean> {
  const service = /^([A-Z]{3,})_(API_KEY|BASE_URL|API_BASE|DSN|TOKEN)$/.exec(name)?.[1]?.toLowerCase()
  if (service === undefined) return false
  for (const path of await today.filesThatMayHold([service], isManifest)) {
    const text = (await sourceAt(today, path))?.text.toLowerCase() ?? ''
    if (text.includes(service) && !new RegExp(`^\\W*(name|module)\\b.*${service}`, 'm').test(text)) return true
  }
  return false
}
