const WIDEST = 100
const NARROWEST = 30

function width(): number {
  return Math.min(process.stdout.columns || WIDEST, WIDEST)
}

/** Text broken at spaces, to fit the terminal. */
export function wrapped(text: string, most = width()): string[] {
  return text.split('\n').flatMap((paragraph) => {
    const lines: string[] = []
    for (const word of paragraph.split(' ')) {
      const last = lines.at(-1)
      if (last === undefined || last.length + 1 + word.length > most) lines.push(word)
      else lines[lines.length - 1] = `${last} ${word}`
    }
    return lines
  })
}

/** Indented rows with their cells aligned. The last cell wraps under itself. */
export function columns(rows: readonly (readonly string[])[], most = width()): string[] {
  const widthOf = (index: number): number => Math.max(...rows.map((row) => row[index]?.length ?? 0))
  return rows.flatMap((row) => {
    const lead = ['', ...row.slice(0, -1).map((cell, index) => cell.padEnd(widthOf(index))), ''].join('  ')
    const lines = wrapped(row.at(-1) ?? '', Math.max(most - lead.length, NARROWEST))
    return lines.map((line, index) => `${index === 0 ? lead : ' '.repeat(lead.length)}${line}`.trimEnd())
  })
}
