import type { Argument } from '../syntax/words.js'
import { cat } from './cat.js'
import { cut } from './cut.js'
import { cmp, diff } from './diff.js'
import { echo } from './echo.js'
import { find } from './find.js'
import { findGitCommand, whyForeignToGit } from './git/index.js'
import { egrep, fgrep, grep } from './grep.js'
import { head, tail } from './head-tail.js'
import { jq } from './jq.js'
import { ls } from './ls.js'
import { printf } from './printf.js'
import type { Program } from './program.js'
import { pwd } from './pwd.js'
import { rg } from './rg.js'
import { sed } from './sed.js'
import { sort } from './sort.js'
import { bracket, test } from './test.js'
import { tr } from './tr.js'
import { alwaysFalse, alwaysTrue } from './true-false.js'
import { uniq } from './uniq.js'
import { wc } from './wc.js'

/** Programs that show nothing about a repository. */
const PRINTERS: Readonly<Record<string, Program>> = {
  ':': alwaysTrue,
  echo,
  false: alwaysFalse,
  printf,
  pwd,
  true: alwaysTrue,
}

export const PROGRAMS: Readonly<Record<string, Program>> = {
  ...PRINTERS,
  '[': bracket,
  cat,
  cmp,
  cut,
  diff,
  egrep,
  fgrep,
  find,
  grep,
  head,
  jq,
  ls,
  rg,
  sed,
  sort,
  tail,
  test,
  tr,
  uniq,
  wc,
}

export function findProgram(name: string, args: readonly Argument[]): Program | undefined {
  if (name === 'git') return findGitCommand(args)
  return Object.hasOwn(PROGRAMS, name) ? PROGRAMS[name] : undefined
}

export function isPrinter(name: string): boolean {
  return Object.hasOwn(PRINTERS, name)
}

/** Why `findProgram` found nothing. */
export function whyForeign(name: string, args: readonly Argument[]): string {
  return name === 'git' ? whyForeignToGit(args) : `${name} is not a program that stilltrue evaluates`
}
