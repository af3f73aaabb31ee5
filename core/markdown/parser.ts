import type { Nodes, Root } from 'mdast'
import type { Plugin } from 'unified'
import { mayStall, rehearseNatively, withinBudget } from './parse-budget.js'

export const PARSER_NAMES = ['satteri', 'remark'] as const
export type ParserName = (typeof PARSER_NAMES)[number]
export type Parser = (text: string) => Root

/** A remark processor's parser. The native one gives way to remark's own where its binary does not load. */
export async function loadParser(name: ParserName): Promise<Parser> {
  const { unified } = await import('unified')
  const native = name === 'satteri' ? await nativePlugin().catch(() => undefined) : undefined
  const processor = unified().use(native ? [native] : await remarkPlugins())
  const parse = (text: string): Root => processor.parse(text) as Root
  return native ? parse : (text) => withinBudget(() => parse(text))
}

async function nativePlugin(): Promise<Plugin> {
  const { markdownToMdast } = await import('satteri')
  const options = { features: { gfm: true, frontmatter: true } }
  const parse = (text: string): Nodes => {
    if (mayStall(text)) rehearseNatively(text, options)
    return markdownToMdast(text, options)
  }
  parse('')
  return function () {
    this.parser = parse
  }
}

async function remarkPlugins(): Promise<Plugin[]> {
  const [parse, frontMatter, gfm] = await Promise.all([
    import('remark-parse'),
    import('remark-frontmatter'),
    import('remark-gfm'),
  ])
  return [
    parse.default,
    function () {
      frontMatter.default.call(this, ['yaml', 'toml'])
    },
    gfm.default,
  ]
}
