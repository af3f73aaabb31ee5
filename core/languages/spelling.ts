// One name is spelt in several ways: `--soak-minutes`, `soak_minutes`, `SoakMinutes`, `SOAK_MINUTES`.

/** What all spellings of a name have in common. */
export function folded(name: string): string {
  return name.replace(/[-_]/g, '').toLowerCase()
}

/** The words that a name is made of, in lower case. */
export function partsOf(name: string): string[] {
  return (name.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g) ?? []).map((part) => part.toLowerCase())
}

/** Whether a name is written as no word of prose is: with an underscore or a second hump. */
export function isDistinctive(name: string): boolean {
  return (
    name.length >= 5 && /[A-Za-z\d]_+[A-Za-z\d]|[a-z\d][A-Z]|[A-Z]{2}[a-z]{3}/.test(name) && /^[A-Za-z_]\w*$/.test(name)
  )
}

/** Whether it is written as variables of the environment are. */
export function isVariableName(name: string): boolean {
  return /^[A-Z][A-Z\d]*(_+[A-Z\d]+)+$/.test(name)
}

/** Finds every spelling of a name as a whole word. */
export function anySpellingOf(name: string): RegExp {
  const letters = [...folded(name).replace(/[^a-z\d]/g, '')]
  return new RegExp(`\\b_*${letters.join('[-_]*') || '(?!)'}_*\\b`, 'gi')
}
