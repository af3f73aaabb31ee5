// Whether a use of a name declares a command-line flag.
import { oncePer } from '../../memo.js'
import type { Source, Use } from '../source.js'

const anyOf = (...forms: string[]): RegExp => new RegExp(`(${forms.join('|')})$`)

/** What stands before `--name` where it is declared with its dashes. */
const DASHED = anyOf(
  // argparse, click, typer, commander, cac, OptionParser, picocli, Clikt, System.CommandLine, Spectre
  String.raw`(add_argument|add_?option|[Oo]ption(<[\w<>[\]?]+>)?|[Ff]lag|\.on(_head|_tail)?|@Parameter|Switch)[( ][^()]{0,80}["'|, /]`,
  // A parser written by hand
  String.raw`(===?|\bcase|\bwhen|\.(includes|indexOf|startsWith|startswith|has|equals|[Cc]ontains)\()( ?["']-\w["'](,| \|))? ?["']`,
)
/** What stands before the bare name where the library adds the dashes. */
const BARE = anyOf(
  // Go's flag, pflag and kingpin
  String.raw`(\b\w*[Ff]lags?(et|Set)?(\(\))?|\bfs?)\.(?!Get|Lookup|Changed|Set|Mark)(Bool|String|U?[Ii]nt|Float|Duration|Count|IP|Var|Func|Text|Flag|Enum)\w*\( ?([^,"]{1,80}, )?"`,
  String.raw`\.(Flag|(Bool|String|U?[Ii]nt|Float|Duration|Enum|Regexp)\w*VarP?)\( ?([^,"]{1,80}, )?"`,
  // urfave/cli, and tags of go-flags and kong
  String.raw`Flag\{ ?Name: ?"`,
  String.raw`\blong:"`,
  // yargs, Dart's args, clap, Commons CLI, CommandLineParser
  String.raw`\.(option|addFlag|addOption|addMultiOption|long|alias|longOpt)\( ?["']`,
  String.raw`\b(long|alias|visible_alias) = "`,
  String.raw`\[Option\(('\w', )?"`,
  String.raw`fn name_(long|negated)\(&self\)[^{]*\{ (Some\()?"`,
  // Thor and absl
  String.raw`\b(method_|class_)?option :`,
  String.raw`\bDEFINE_\w+\( ?["']?`,
)
/** What follows a field or parameter from which a flag is derived: typer, oclif, parseArgs and yargs, Clikt. */
const DERIVED =
  /^: [^=]{1,80}= (typer\.)?Option\((?![^)]*["']--)|^: Annotated\[[^=]{0,80}Option\((?![^)]*["']--)|^["']?: Flags\.\w+\(|^(: \S+)? by option\((?![^)]*"--)/
/** How every form starts that is told by what follows the name. Most uses are no such thing, and are spared the rest. */
const LEADS_TO_DECLARATION = /^["']?\s*([:=]|by\b|$)/
const OPTIONS_TABLE = /\bparseArgs\b|\byargs\b|\bmeow\b/
/** An entry of a table that says what each option is for. */
const DESCRIBED = /^["']?(: | ?= ?| => )\{ ?[^{}]{0,120}\b(description|describe|desc|help|usage|shorthand)["']? ?[:=]/
const ABOUT_FLAGS = /(^|[/_.-])(cli|flags|args|argv)[_.-][^/]*$/i
/** A later argument of the same call is a sentence. */
const HELP_TEXT = /^["'`],[^;()]{0,80}["'`]\w+ \w+ \w/
/** Libraries that make flags out of fields, parameters or whatever they are given. */
const DERIVES_FLAGS =
  /\b(clap|structopt|argh|gumdrop|bpaf|typer|tyro|fire|cyclopts|simple_parsing|cli_parse_args|kong|go-arg|clikt|minimist|mri|yargs-parser|parseArgs|meow|oclif|Cocona|docopt)\b|#\[(arg|command)\(|\bhelp:"/

export function declaresFlag(use: Use): boolean {
  const { source, before, after } = use
  if (source.language?.form !== 'code' || /^-\w/.test(after)) return false
  if (before.endsWith('--')) {
    if (source.isIn('shell'))
      return (
        (/^\s*(["']?-[\w-]+["']? ?\| ?)*["']?--$/.test(before) && /^[\w=*"'| -]*\)/.test(after)) ||
        /= ["']?--$/.test(before)
      )
    if (!/["'][^"']{0,12}$/.test(before)) return false
    return (
      DASHED.test(use.lead.slice(-140, -2)) ||
      /^["']( \| "-\w")? (=>|->|in (sys\.)?arg)/.test(after) ||
      /^["']: (Boolean|String|Number)\b/.test(after)
    )
  }
  if (before.endsWith('-')) return false
  if (/["':(]$/.test(before) && BARE.test(use.lead)) return true
  if (!LEADS_TO_DECLARATION.test(after)) return false
  const { trail } = use
  if (DERIVED.test(trail) || (ABOUT_FLAGS.test(source.path) && DESCRIBED.test(trail))) return true
  if (source.isIn('rust'))
    return (
      /#\[(arg|clap|structopt)\([^\]]*\blong\b(?! ?=)[^\]]*\] (#\[[^\]]*\] )*(pub(\(\w+\))? )?$/.test(use.lead) &&
      after.startsWith(':')
    )
  return /^["']?: \{ [^{}]*\btype: ["'](string|boolean|number)/.test(trail) && hasOptionsTable(source)
}

/** Whether it may declare the flag in a form that is not known here. A hint that names the flag is no such use. */
export function mayDeclareFlag(use: Use): boolean {
  const { source, before, after, word } = use
  if (declaresFlag(use)) return true
  if (/^-\w/.test(after) || /\w-$/.test(before.replace(/\bno-$/, ''))) return false
  if (source.language?.form !== 'code')
    return source.language?.form === 'config' && /(^|\s)(long|name|flag)"?: "?(--)?$/.test(before)
  if (/--(\[?no-\]?)?$/.test(before)) {
    // A line of usage text is all the declaration that docopt needs.
    if (/^\s*["']?(-\w,? )?--$/.test(before) && !source.isIn('shell')) return true
    return source.isIn('shell') ? /^[\w=*"'| -]*\)/.test(after) : !use.isInMessage
  }
  if (source.isIn('shell')) return /\bgetopt\b/.test(source.code)
  if (use.isInMessage) return false
  if (use.string !== undefined && word.includes('-')) return true
  if (
    derivesFlags(source) ||
    (/(command|option)[^/]*$|\/(cli|commands?)\/[^/]*$/i.test(source.path) && DESCRIBED.test(use.trail))
  )
    return true
  return use.isWholeString && (/flag|option|arg/i.test(use.lead.slice(-60)) || HELP_TEXT.test(use.trail))
}

const hasOptionsTable = oncePer((source: Source): boolean => OPTIONS_TABLE.test(source.code))
const derivesFlags = oncePer((source: Source): boolean => DERIVES_FLAGS.test(source.code))

/** The one subcommand that a declaration gives the flag to, where that is plain to see. */
export function commandOfFlag(use: Use): string | undefined {
  const cobra = /\b(\w+)(?:Cmd|Command)\.Flags\(\)\.\w+\([^()]*$/.exec(use.before)?.[1]
  if (cobra !== undefined) return cobra === 'root' ? undefined : cobra
  const name = use.source.isIn('python')
    ? /^(?:async )?def (\w+)\(/.exec(use.parents().at(-1) ?? use.before)?.[1]
    : undefined
  return name !== undefined && new RegExp(`\\.command\\(\\)\\s+(async )?def ${name}\\(`).test(use.source.code)
    ? name
    : undefined
}
