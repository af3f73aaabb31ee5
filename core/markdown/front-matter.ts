/** The YAML between a document's opening `---` lines. It starts on line 2. */
export function frontMatterOf(text: string): string | undefined {
  const opening = /^--- *\n/.exec(text)?.[0].length
  if (opening === undefined) return undefined
  const closing = /\n--- *(\n|$)/g
  closing.lastIndex = opening - 1
  const end = closing.exec(text)?.index
  return end === undefined ? undefined : text.slice(opening, end)
}

/** A top-level value that stands on its key's line. It needs no YAML parser, and works where the rest is not valid. */
export function frontMatterValue(frontMatter: string, key: string): { value: string; line: number } | undefined {
  if (!frontMatter.toLowerCase().includes(`${key}:`)) return undefined
  const lines = frontMatter.split('\n')
  const index = lines.findIndex((line) => line.slice(0, key.length + 1).toLowerCase() === `${key}:`)
  const written = lines[index]?.slice(key.length + 1).trim()
  if (written === undefined) return undefined
  const value = /^(["'])(.*?)\1(?: +#.*)?$/.exec(written)?.[2] ?? written.replace(/(^| )#.*/, '').trim()
  return { value, line: index + 2 }
}
