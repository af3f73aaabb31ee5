// The languages that are told apart, by file name, and how each writes comments and strings.
import { oncePerPath } from '../memo.js'
import { extensionOf, nameOf } from '../repo/paths.js'

export interface Language {
  readonly name: string
  /** `config` is read by a program, `template` fills in its values, and `prose` is for people. */
  readonly form: 'code' | 'config' | 'template' | 'prose'
  /** Patterns that each match one whole comment. */
  readonly comments: readonly string[]
  /** Patterns that each match one whole string, in which a comment mark means nothing. */
  readonly strings: readonly string[]
}

const SLASHES = [String.raw`//(?<![:\\]//).*`, String.raw`/\*[^]*?(?:\*/|$)`]
const HASH = [String.raw`#(?<!\S#).*`]
const DASHES = [String.raw`(?<!\S)--(?!\w).*`]
const MARKUP = [String.raw`<!--[^]*?(?:-->|$)`]

const DOUBLE = String.raw`"(?:[^"\\\n]|\\[^]){0,2000}"`
const SINGLE = String.raw`'(?:[^'\\\n]|\\.){0,2000}'`
const CHARACTER = String.raw`'(?:[^'\\\n]|\\.)'`
const BACKTICK = '`(?:[^`\\\\]|\\\\[^]){0,20000}`'
const TRIPLE = String.raw`"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)`
/** A regular expression may hold quotes and slashes. It is told from a division by what comes before it. */
const PATTERN = String.raw`/(?<=[=(,:!&|?] ?/)(?![/*])(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,400}/`
/** A string that stands alone at the start of a line, after a colon or at the top of the file. */
const DOCSTRING = String.raw`(?=r?"""|r?''')(?<=(?:^|[^(,[=+\\\s][ \t]{0,9}\n)\s{0,200})r?(?:${TRIPLE})`
const QUOTES = [DOUBLE, SINGLE]

type Row = [name: string, endings: string, form: Language['form'], comments: string[], strings: string[]]

const ROWS: readonly Row[] = [
  ['javascript', 'js jsx mjs cjs ts tsx mts cts', 'code', SLASHES, [...QUOTES, BACKTICK, PATTERN]],
  ['component', 'vue svelte astro', 'code', [...SLASHES, ...MARKUP], [...QUOTES, BACKTICK]],
  ['python', 'py pyi pyx', 'code', [DOCSTRING, '#.*'], [TRIPLE, ...QUOTES]],
  ['go', 'go', 'code', SLASHES, [DOUBLE, CHARACTER, '`[^`]*`']],
  ['rust', 'rs', 'code', SLASHES, ['r#"[^]*?"#', String.raw`"(?:[^"\\]|\\[^]){0,20000}"`, CHARACTER]],
  ['java', 'java kt kts scala', 'code', SLASHES, [TRIPLE, DOUBLE, CHARACTER]],
  ['groovy', 'groovy gradle', 'code', SLASHES, [TRIPLE, ...QUOTES]],
  ['csharp', 'cs fs vb', 'code', SLASHES, [TRIPLE, '@"[^"]*"', DOUBLE, CHARACTER]],
  ['c', 'c h cc cpp hpp cxx hxx m mm swift zig sol proto prisma bicep', 'code', SLASHES, [DOUBLE, CHARACTER]],
  ['dart', 'dart', 'code', SLASHES, [TRIPLE, ...QUOTES]],
  ['php', 'php', 'code', [...SLASHES, String.raw`(?<!\S)#(?!\[).*`], QUOTES],
  ['ruby', 'rb rake gemspec Rakefile Gemfile', 'code', [String.raw`(?<!\S)#(?!\{).*`, '\n=begin[^]*?\n=end'], QUOTES],
  ['shell', 'sh bash zsh fish ps1 psm1 mk Makefile makefile GNUmakefile justfile Justfile', 'code', HASH, QUOTES],
  ['docker', 'Dockerfile Containerfile dockerfile', 'code', HASH, QUOTES],
  ['hashed', 'pl pm r jl nim ex exs graphql gql cmake nix', 'code', HASH, QUOTES],
  ['terraform', 'tf hcl', 'code', [...HASH, ...SLASHES], [DOUBLE]],
  ['dashed', 'sql lua hs', 'code', DASHES, QUOTES],
  ['other', 'erl ml clj cljs cljc', 'code', [], []],
  ['json', 'json jsonc json5', 'config', SLASHES, [DOUBLE]],
  ['yaml', 'yml yaml', 'config', HASH, QUOTES],
  ['toml', 'toml', 'config', HASH, [TRIPLE, ...QUOTES]],
  ['ini', 'ini cfg conf env properties', 'config', HASH, []],
  ['xml', 'xml csproj fsproj props targets plist', 'config', MARKUP, []],
  ['style', 'css scss less', 'template', SLASHES, QUOTES],
  ['html', 'html htm erb hbs ejs jinja jinja2 j2 twig cshtml razor tmpl tpl', 'template', MARKUP, []],
  ['prose', 'md mdx mdc markdown rst adoc txt', 'prose', [], []],
]

const BY_ENDING = new Map(
  ROWS.flatMap(([name, endings, form, comments, strings]) => {
    const language: Language = { name, form, comments, strings }
    return endings.split(' ').map((ending) => [ending, language] as const)
  }),
)

/** A file with no extension in `bin` or `scripts` is taken for a shell script. */
export const languageOf = oncePerPath((path): Language | undefined => {
  const [name, extension] = [nameOf(path), extensionOf(path)]
  if (name === 'CMakeLists.txt') return BY_ENDING.get('cmake')
  const known =
    BY_ENDING.get(extension.slice(1)) ??
    BY_ENDING.get(/^\.env\b|^[A-Za-z]+file\b/.exec(name)?.[0].replace('.', '') ?? '')
  return known ?? (/(^|\/)(bin|exe|libexec(\/[\w-]+)?|scripts?)\/[\w-]+$/.test(path) ? BY_ENDING.get('sh') : undefined)
})

const FENCE_NAMES: Readonly<Record<string, string>> = {
  javascript: 'js',
  typescript: 'ts',
  python: 'py',
  python3: 'py',
  pycon: 'py',
  golang: 'go',
  rust: 'rs',
  kotlin: 'kt',
  csharp: 'cs',
  'c#': 'cs',
  'c++': 'cpp',
  ruby: 'rb',
  shell: 'sh',
  console: 'sh',
  terminal: 'sh',
  shellscript: 'sh',
  shellsession: 'sh',
  'shell-session': 'sh',
  powershell: 'ps1',
  pwsh: 'ps1',
  dotenv: 'env',
}

/** The language that a fence is marked with. */
export function languageOfFence(mark: string | null | undefined): Language | undefined {
  const name = /^[\w#+-]*/.exec(mark?.toLowerCase() ?? '')?.[0] ?? ''
  return BY_ENDING.get(Object.hasOwn(FENCE_NAMES, name) ? (FENCE_NAMES[name] ?? name) : name)
}
