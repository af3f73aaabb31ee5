// Whether a use of a name defines it: tells the names that code makes from those that it borrows.
import { oncePer } from '../../memo.js'
import type { Source, Use } from '../source.js'

/** A `key` is named in a string or a settings file, and an `option` is a named argument or is read from an options object. */
export type SymbolForm = 'function' | 'type' | 'constant' | 'field' | 'option' | 'key'

const FUNCTION_KEYWORD =
  /(^|\s)(function\*? ?\*?|def( self\.| )|defp |fn |func (\([^()]*\) )?|fun (<.*> )?([\w<>?]+\.)?|macro_rules! |rpc |#define )$/
const TYPE_KEYWORD =
  /(^|\s)(class|interface|enum|struct|record|trait|mixin|object|module|protocol|typealias|type|message|model) $/
const VALUE_KEYWORD = /(^|\s)(const|let|var|val|static( mut)?|final|readonly) $/
const TYPE_HEADER =
  /^(?!.*\b(def|fn|func|fun|function|new|return)\b)(?!@)(.* )?(class|interface|struct|enum|record|trait|mixin|object|extension|impl|message|model)( [\w{<]|<)|^(export |declare )*type \w|^(const|var) \($|^module [A-Z]/
const FUNCTION_HEADER = /\b(def|fun|function|constructor)\b|^[A-Z]\w*(\.\w+)?\(\{$/
/** Nothing but modifiers and a type come before it on its line. */
const MEMBER_START =
  /^(?!.*\b(return|await|new|throw|yield|if|else|while|for|in|import|from|case|with|assert|raise|use|using|go|defer|extends|implements)\b)\s*(pub\(\w+\) )?([\w<>[\],.?*&() ]+[ *&])?$/
const BODY = /^ ?(<[^()]*>)?\((?:[^()]|\([^()]*\))*\)( ?: ?[^;={]+| throws [\w, ]+| async\*?| const)? ?(\{|=>)/
const BORROWED = /^[^=]{0,80}= ?(await )?(require|import)\(/

/** Tags and annotations that give a field its name in JSON, YAML and the like. */
const SERIALIZED =
  /(\b(json|yaml|toml|mapstructure|koanf|hcl|ini|form|query):|\b(rename|alias|validation_alias) ?= ?|(JsonProperty(Name)?|SerializedName|SerialName|JsonKey|Json)\((name ?[:=] ?)?)["']$/
const REGISTERED =
  /\b([Nn]ame ?[:=] ?|(NewTool|[Rr]egister\w*|add[A-Z]\w*Hook|\.tool|define_?[A-Za-z]*)\( ?|With(String|Number|Boolean|Array|Object)\( ?)["']$/
const SETTING_READ =
  /\b(viper|\w*(conf|config|configuration|cfg|settings|options|opts|props|properties))(\(\))?(\.(get|set_?default|fetch|is_?set|bind)\w*(<\w+>)?\( ?|\[)["':]$|@Value\("\$\{$/i
const OPTION_READ = /\b(opts?|options|config|settings)[?!]?\.$/i
const OPTIONS_OBJECT =
  /^(export )?(const |var |static |let )?\w*(default|option|setting|schema|config)\w*\b[^(]*= ?(Object\.freeze\(|z\.object\()?\{$/i
const SCHEMA_FIELD = /^["']?: (z|Joi|yup|v|t|Type)\.\w+\(|^["']?: \{ ["']?type["']?:/
/** Files whose keys are the project's own settings. */
const SETTINGS_FILE =
  /(^|\/)(action\.ya?ml|values\.ya?ml|application[\w-]*\.(properties|ya?ml)|appsettings\.json|reference\.conf|(config[._-])?defaults?\.\w+|[\w.-]*schema\.(json|ya?ml))$/

const respellsFields = oncePer(({ text }: Source): boolean =>
  /rename_all|alias_generator|JsonNaming|PropertyNamingPolicy|FieldRename|@ConfigurationProperties/.test(text),
)

/** The uses that may define a name: its own, and the fields that a serializer gives that spelling. */
export function usesAsWritten(source: Source, name: string): readonly Use[] {
  const exact = source.uses(name)
  if (!respellsFields(source)) return exact
  return [
    ...exact,
    ...source.usesInAnySpelling(name).filter((use) => use.word !== name && symbolDefinedBy(use) === 'field'),
  ]
}

export const symbolDefinedBy = oncePer((use: Use): SymbolForm | undefined => {
  const { source, before, after } = use
  if (source.language?.form === 'config')
    return SETTINGS_FILE.test(source.path) && /^\s*["']?$/.test(before) && /^["']?\s*[:=]/.test(after)
      ? 'key'
      : undefined
  if (source.language?.form !== 'code') return undefined
  if (use.string !== undefined) return keyDefinedBy(use)
  if (FUNCTION_KEYWORD.test(before))
    return /\boverride\b/.test(before) || /@[Oo]verride [^;{]*$/.test(use.lead) ? undefined : 'function'
  if (TYPE_KEYWORD.test(before))
    return /^\s*(import\b|type \w+,?$)|[{,] type $/.test(before + use.word + after) ? undefined : 'type'
  if (/^\s*(this\.#?|self\.|(module\.)?exports\.|\w+\.prototype\.)$/.test(before))
    return /^( ?:[^=]+)? ?=(?!=)/.test(after) ? 'field' : undefined
  if (/^\s*(attr_\w+|class_attribute|alias(_method)?|scope) (:\w+, )*:$/.test(before)) return 'field'
  if (SETTING_READ.test(before) || (OPTION_READ.test(before) && !/^ ?(\(|=(?!=))/.test(after))) return 'option'
  if (BORROWED.test(after)) return undefined
  if (!/^\s/.test(before) && isTopLevelValue(use))
    return /^ ?\(\)|=>|\bfunction\b/.test(after) ? 'function' : 'constant'
  return memberDefinedBy(use) ?? (isNamedArgument(use) ? 'option' : undefined)
})

function keyDefinedBy(use: Use): SymbolForm | undefined {
  if (!/^["',:}]/.test(use.after)) return undefined
  if (SERIALIZED.test(use.before)) return 'field'
  // The last part of a dotted key is defined with the whole.
  const lead = use.lead.replace(/(["'{])[\w.-]{1,60}\.$/, '$1')
  // What is registered under a name with hyphens is mostly some other package.
  const isRegistered = REGISTERED.test(lead) && !use.word.includes('-')
  const isSchemaField = /^\s*["']$/.test(use.before) && use.source.isIn('javascript') && SCHEMA_FIELD.test(use.trail)
  return isRegistered || SETTING_READ.test(lead) || isSchemaField ? 'key' : undefined
}

function isTopLevelValue({ source, before, after }: Use): boolean {
  if (VALUE_KEYWORD.test(before) && /^ ?[:=]|^ [\w[\]*.]+( =|$)/.test(after)) return true
  if (source.isIn('shell')) return /^(export |readonly )?$/.test(before) && /^( ?[:?]?=| ?\(\))/.test(after)
  return before === '' && source.isIn('python', 'ruby') && /^(: [^=]+)? = /.test(after)
}

function memberDefinedBy(use: Use): SymbolForm | undefined {
  const { source, before, after } = use
  if (!MEMBER_START.test(before) || /\boverride\b/.test(before) || /\([^)]*$/.test(before)) return undefined
  const isTyped = /[\w>\])?*&][ *&]+$/.test(before) && !/,\s*$/.test(before)
  const parents = use.parents()
  const isInType = TYPE_HEADER.test(parents[0] ?? '')
  if (/^ ?(<[^()]*>)?\(/.test(after)) {
    // A method that a framework calls has the framework's name.
    if (/@[Oo]verride [^;{]*$/.test(use.lead) || (source.isIn('python', 'ruby', 'shell') && !/^\(\) ?\{/.test(after)))
      return undefined
    const isSignature =
      isInType || (parents.length === 0 && isTyped) || (source.isIn('javascript') && BODY.test(use.trail))
    return isSignature ? (source.isIn('rust') ? 'field' : 'function') : undefined
  }
  const isFirst = before.trim() === '' || (source.isIn('go') ? false : isTyped)
  const endsAsField = /^[?!]?( ?[:=;,{]|\s*$)/.test(after) || (source.isIn('go') && /^\s+\S/.test(after))
  if (!isFirst || !endsAsField) return undefined
  // In TypeScript a bare word in a type is an argument of that type, and a parameter is no member.
  if (isInType)
    return source.isIn('javascript') &&
      !/\benum /.test(parents[0] ?? '') &&
      (!/^[?!]?( ?[:=]|;)/.test(after) || /[(<]$/.test(parents[0] ?? ''))
      ? undefined
      : 'field'
  if (!/^\??:/.test(after)) return undefined
  // A nested type or a table of options: every line up to its head opens a plain object.
  const head =
    parents.find((parent) => !/^(readonly )?["']?[\w-]+["']?\??: (z\.object\()?\{$|^\| \{$/.test(parent)) ?? ''
  if (/\b(interface|type) \w/.test(head) && TYPE_HEADER.test(head)) return 'field'
  return OPTIONS_OBJECT.test(head) || SCHEMA_FIELD.test(use.trail) ? 'option' : undefined
}

/** A parameter that callers name: a keyword argument, or one taken out of an options object. */
function isNamedArgument(use: Use): boolean {
  const { source, before, after } = use
  if (source.isIn('javascript'))
    return (
      /(^|[{,])\s*$/.test(before) &&
      /^( ?[,=}]|$)/.test(after) &&
      /^[^{};]*\} = (opts|options|config)\b/.test(use.trail)
    )
  if (!source.isIn('python', 'ruby', 'dart', 'java')) return false
  if (!/(^|[(,])\s*(val |var |(required )?this\.)?$/.test(before) || !/^( ?[:=,)]|$)/.test(after)) return false
  const header = /\(/.test(before) ? before.trim() : (use.parents(1)[0] ?? '')
  if (/\bdef _(?!_init__)|\bprivate\b/.test(header)) return false
  return (
    (FUNCTION_HEADER.test(header) && !/\)(:| ?\{| ->.*)$/.test(header)) || /\bclass \w+.*\(.*(val|var) $/.test(before)
  )
}
