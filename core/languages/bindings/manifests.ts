// What a manifest says that its package and programs are called.
import { nameOf } from '../../repo/paths.js'
import type { Source } from '../source.js'

const TOML_NAME = /^\[(?:package|project|tool\.poetry)\]\n(?:[^[\n].*\n|\n)*?name\s*=\s*["']([^"'\n]+)/m

/** By file name, where the package's name stands. */
const PACKAGE_NAMES: readonly (readonly [file: RegExp, name: RegExp])[] = [
  // The name at the indent of the first key, so that an author's is not taken for it.
  [/^(package|composer|deno|jsr)\.json$/, /^\s*\{(\s*)(?=")(?:[^]*?,\1)??"name"\s*:\s*"([^"\n]+)"/],
  [/^(Cargo|pyproject)\.toml$/, TOML_NAME],
  [/^setup\.(py|cfg)$/, /(?:\bsetup\(\s*|^[ \t]*)name\s*=\s*["']?([\w.-]+)["']?,?$/m],
  [/^go\.mod$/, /^module\s+(\S+)/m],
  [/^pubspec\.yaml$/, /^name:\s*(\w+)/m],
  [/\.gemspec$/, /\.name\s*=\s*["']([^"'\n]+)/],
  [/^pom\.xml$/, /^(?: {2}| {4}|\t)<artifactId>([^<]+)/m],
  [/\.[cf]sproj$/, /<PackageId>([^<$]+)</],
]

const ANY_MANIFEST = new RegExp(PACKAGE_NAMES.map(([{ source }]) => source).join('|'))

export function isManifest(path: string): boolean {
  return ANY_MANIFEST.test(nameOf(path))
}

export function packageNamedBy({ path, text }: Source): string | undefined {
  const [, pattern] = PACKAGE_NAMES.find(([file]) => file.test(nameOf(path))) ?? []
  return pattern?.exec(text)?.at(-1)
}

/** Where a manifest lists its programs, and each name in such a list. */
const PROGRAM_LISTS: readonly (readonly [list: RegExp, name: RegExp])[] = [
  [/"bin"\s*:\s*\{[^{}]*/g, /"([\w.-]+)"\s*:\s*"/g],
  [/^\[(?:project|tool\.poetry)\.scripts\]\n[^[]*/gm, /^"?([\w.-]+)"?\s*=/gm],
  [/console_scripts[^\]]{0,600}/g, /([\w.-]+)\s*=\s*[\w.]+:/g],
  [/^\[\[bin\]\]\n[^[]*/gm, /^name\s*=\s*"([\w.-]+)/gm],
  [/^executables:\n(?: .*\n?)*/gm, /^ +([\w-]+):/gm],
  [/<(?:ToolCommandName|AssemblyName)>[^<]*/g, />([\w.-]+)/g],
]

/** The names by which a manifest's programs may be run. A package's own name is one, since it mostly is. */
export function programsNamedBy(source: Source): string[] {
  const listed = PROGRAM_LISTS.flatMap(([list, name]) =>
    (source.text.match(list) ?? []).flatMap((text) => Array.from(text.matchAll(name), ([, program = '']) => program)),
  )
  const own = packageNamedBy(source)?.replace(/\/v\d+$/, '')
  return own === undefined ? listed : [...listed, own, nameOf(own)]
}

/** The program that a file is, or is the main part of, going by its path. */
export function programOfFile(path: string): string | undefined {
  return /(?:^|\/)(?:cmd\/([\w-]+)\/[^/]+\.go|(?:bin|exe)\/([\w-]+)(?:\.\w+)?|([\w-]+)\/(?:__main__\.py|main\.go))$|^([\w-]+)\.(?:py|sh|rb)$/
    .exec(path)
    ?.slice(1)
    .find(Boolean)
}

export function isUnpublished({ text }: Source): boolean {
  return /"private"\s*:\s*true|^publish(_to)?\s*[=:]\s*\W?(false|none)/m.test(text)
}

export function listsDependencies(path: string): boolean {
  return (
    isManifest(path) ||
    /^(build\.gradle(\.kts)?|\w+\.versions\.toml|Directory\.[\w.]+\.props|Gemfile)$/.test(nameOf(path))
  )
}

const FOR_DEVELOPMENT =
  /"devDependencies"\s*:\s*\{[^{}]*|^\[(dev-dependencies|dependency-groups)\]\n(?:[^[\n].*\n|\n)*|^dev_dependencies:\n(?: .*\n|\n)*|^.*(\/\/ indirect|\btest[A-Z]\w+|add_development_dependency).*/gm
const OWN_VERSION = /^\W*(\w+\.)?(version|go|toolchain|node|rust-version|requires-python|sdk|packageManager)\b/i

/** Each line that asks for some version of a package which the product runs on. */
export function dependenciesOf({ text }: Source): string[] {
  const lines = text
    .replace(FOR_DEVELOPMENT, '')
    .split('\n')
    .map((line) => line.trim().replace(/,$/, ''))
  return lines.filter(
    (line) =>
      /[\s"'=^~>:v]\d+\.\d|"\^?\d+"$|catalog:|workspace = true|<PackageReference|^(api|implementation)\b/.test(line) &&
      !OWN_VERSION.test(line),
  )
}
