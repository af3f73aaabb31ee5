// What part a file plays in its repository, going by its path.
import { oncePerPath } from '../memo.js'
import { languageOf } from './table.js'

/** `product` is the project's own code and config. `data` is what no program is made of: prose, images, logs, samples. */
export type FileRole = 'product' | 'test' | 'example' | 'vendored' | 'generated' | 'data'

const folders = (names: string): string => `(^|/)(${names})/`
const anyOf = (...patterns: string[]): RegExp => new RegExp(patterns.join('|'))

/** The first that fits decides. */
const SIGNS: readonly (readonly [FileRole, RegExp])[] = [
  [
    'vendored',
    anyOf(folders(String.raw`\w+_modules|_?vendor(ed)?|third[-_]?party|3rdparty|bower_components|Pods|\.yarn|\.?venv`)),
  ],
  [
    'test',
    anyOf(
      folders(String.raw`[Tt]ests?|specs?|e2e|cypress|[._]*fixtures?_*|test[-_]?(data|utils?|helpers?|suite)|mocks`),
      folders(String.raw`__(tests?|mocks|snapshots)\w*__|[\w.-]+[-_.]([Tt]ests|fixtures)|\w+\.\w*Tests?|[a-z]+Test`),
      folders(String.raw`integration_test|[\w.]+\.\w*Tests?\.[\w.]+`),
      String.raw`[._-](test|spec|stories|cy|test-d)\.\w+$|[a-z](Tests?|Spec)\.\w+$|\.(snap|bats)$`,
      String.raw`(^|/)(test[_-][^/]+|tests?|conftest)\.\w+$`,
    ),
  ],
  [
    'generated',
    anyOf(
      folders(String.raw`dist|_*generated_*|\.next|\.nuxt|__pycache__`),
      String.raw`[.-](min|bundle)\.(js|css)$|\.(map|lock|lockb)$|-lock\.(json|yaml)$|(^|/)(go\.sum|npm-shrinkwrap\.json)$`,
      String.raw`[._](pb|g|gen|generated|freezed|[Dd]esigner)\.\w+$|_pb2(_grpc)?\.pyi?$|(^|/)\.pnp\.[\w.]+$`,
    ),
  ],
  // `com/example` is a Java package, which many a product keeps.
  [
    'example',
    anyOf(folders('(?<!(com|org)/)_?([Ee]xamples?|[Ss]amples?|demos?|playgrounds?|cookbook|snippets|docs_src)')),
  ],
]

const DATA_FOLDER = anyOf(
  folders(String.raw`data|datasets?|evals?|results|reports?|logs?|sessions|locales?|i18n|cassettes`),
)
const DATA_FILE =
  /\.(log|jsonl|ndjson|[ct]sv|ipynb|po|patch|diff|svg|png|jpe?g|gif|webp|avif|ico|pdf|[ot]tf|woff2?|zip|gz|jar|wasm|bin|mp[34]|webm)$/i

export const fileRole = oncePerPath((path): FileRole => {
  const signed = SIGNS.find(([, sign]) => sign.test(path))
  if (signed) return signed[0]
  const form = languageOf(path)?.form
  return form === 'prose' || DATA_FILE.test(path) || (form === 'config' && DATA_FOLDER.test(path)) ? 'data' : 'product'
})

/** Whether a file is code that this project wrote, in any role. */
export function isOwnCode(path: string): boolean {
  return languageOf(path)?.form === 'code' && !['vendored', 'generated'].includes(fileRole(path))
}

export function isProductCode(path: string): boolean {
  return languageOf(path)?.form === 'code' && fileRole(path) === 'product'
}

export function isTest(path: string): boolean {
  return fileRole(path) === 'test'
}

const TOOLING = anyOf(
  folders(String.raw`buildSrc|build-logic|docs?|website|www|scripts?|hack|ci|xtask|bench\w*|\.[\w-]+`),
)

/** Whether a file serves to build, measure or document the project, and is no part of what its users get. */
export function isTooling(path: string): boolean {
  return TOOLING.test(path)
}
