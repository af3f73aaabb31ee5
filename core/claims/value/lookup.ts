// Finds the settings of a snapshot that a document's name for one may mean.
import type { DocumentView } from '../../documents/store.js'
import { fileRole } from '../../languages/roles.js'
import { sourceOf } from '../../languages/source.js'
import { folded } from '../../languages/spelling.js'
import { languageOf } from '../../languages/table.js'
import { oncePerPath } from '../../memo.js'
import { aspect } from '../../query/aspects.js'
import { relyOnWords } from '../../query/premises.js'
import type { Place } from '../kind.js'
import type { ValueClaim } from './extract/index.js'
import type { Readings } from './literals.js'
import { isTelling } from './extract/names.js'
import { keyOf, settingsNamed, type Setting } from './settings.js'

export type Binding = Setting & {
  readonly path: string
  readonly readings: Readings
  /** Where the value is written, if that is a constant in another file. */
  readonly constantIn?: string
}

const LARGEST_FILE = 2 ** 19
/** A word that more files have is looked for only in those that are named after settings. */
const MOST_FILES = { telling: 150, plain: 60 }
const ABOUT_SETTINGS = /(config|default|const|option|setting|flag|args|\bcli\b|\bmain\b)[^/]*(\/[^/]+)?$/i

const isAboutSettings = oncePerPath((path) => ABOUT_SETTINGS.test(path))

/** Most JSON and YAML is data, or sets up another tool, so it counts only where its name says that it holds settings. */
export function holdsSettings(path: string): boolean {
  const form = languageOf(path)?.form
  if (fileRole(path) !== 'product' || /(^|\/)(docs?|website|bench(marks?|es)?|\.[\w-]+)\//.test(path)) return false
  return (
    form === 'code' || (form === 'config' && /(^|\/)(defaults?|values|application|appsettings|config)\.\w+$/.test(path))
  )
}

export function placeOf({ path, constantIn, line }: Binding): Required<Place> {
  return { path: constantIn ?? path, line }
}

const settingsOf = aspect('settings', (content, path, key) => {
  const source = content.bytes.length > LARGEST_FILE ? undefined : sourceOf(path, content)
  return source ? settingsNamed(source, key) : []
})

async function settingsAt(view: DocumentView, path: string, key: string): Promise<readonly Setting[]> {
  return (await settingsOf(view, path, key)) ?? []
}

async function filesFor(view: DocumentView, name: string): Promise<string[]> {
  const key = keyOf(name).replace(/\W/g, '')
  const phrases = [key, `default_${key}`]
  const paths = key.length < 3 ? [] : await view.filesWithWords(phrases, holdsSettings)
  const most = MOST_FILES[isTelling(name) ? 'telling' : 'plain']
  if (paths.length <= most) return paths
  const chosen = paths.filter(isAboutSettings).slice(0, most)
  await relyOnWords(view, [...paths.slice(0, most + 1), ...chosen], phrases)
  return chosen
}

/** Today's bindings of a name, file by file, up to the first file with one that settles the matter. */
export async function bindingsUntil(
  view: DocumentView,
  name: string,
  sense: ValueClaim['sense'],
  settles: (binding: Binding) => boolean = () => false,
): Promise<Binding[]> {
  const paths = await filesFor(view, name)
  const found: Binding[] = []
  for (const path of new Set([...paths.filter(isAboutSettings), ...paths])) {
    const own = await bindingsOf(view, name, sense, [path])
    found.push(...own)
    if (own.some(settles)) break
  }
  return found
}

/** @param constants where to look for a constant of another file. The whole snapshot if left out. */
export async function bindingsOf(
  view: DocumentView,
  name: string,
  sense: ValueClaim['sense'],
  paths: readonly string[],
  constants?: readonly string[],
): Promise<Binding[]> {
  const key = keyOf(name)
  const perFile = paths.map(async (path): Promise<Binding[]> => {
    const fitting = (await settingsAt(view, path, key)).filter((setting) => fits(setting, name, sense, path))
    const bindings: Binding[] = []
    for (const setting of fitting) {
      const constant = setting.readings ? undefined : await constantNamed(view, setting.text, constants)
      const { readings, text, line } = constant ?? setting
      if (readings) bindings.push({ ...setting, path, readings, text, line, constantIn: constant?.path })
    }
    return bindings
  })
  return (await Promise.all(perFile)).flat()
}

/** A plain word such as `port` is the name of many things, so more than the word has to fit. */
function fits({ name: own, form, scope }: Setting, name: string, sense: ValueClaim['sense'], path: string): boolean {
  if (/^default_/.test(name)) return /^_?default/i.test(own)
  if (sense === 'constant')
    return (
      own === name.slice(name.lastIndexOf('.') + 1) &&
      (form !== 'field' || own === own.toUpperCase() || languageOf(path)?.form === 'config')
    )
  if (isTelling(name)) return true
  const qualifier = name.split('.').at(-2)
  return qualifier === undefined
    ? form === 'default' || (form === 'constant' && own === own.toUpperCase())
    : folded([own, ...scope, path].join()).includes(folded(qualifier))
}

async function constantNamed(
  view: DocumentView,
  written: string,
  among: readonly string[] | undefined,
): Promise<(Setting & { path: string }) | undefined> {
  const name = written.slice(written.lastIndexOf('.') + 1)
  const found = (among ?? (await view.filesWithWords([name], holdsSettings))).map(async (path) =>
    (await settingsAt(view, path, keyOf(name)))
      .filter((setting) => setting.name === name && setting.readings)
      .map((setting) => ({ ...setting, path })),
  )
  const [only, other] = (await Promise.all(found)).flat()
  return other ? undefined : only
}
