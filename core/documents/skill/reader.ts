import { frontMatterValue } from '../../markdown/front-matter.js'
import type { DocumentFile } from '../file.js'
import { frontMatterDataOf } from '../front-matter/data.js'
import type { Reader } from '../reader.js'
import { standingOf } from '../standing.js'

export interface Skill {
  /** Why the document is a skill, as a clause. */
  readonly why: string
  readonly name?: string
  readonly description?: string
}

export const skillReader: Reader<Skill> = {
  id: 'skill',
  wants: isSkill,
  async read(_document, file) {
    const standing = standingOf(file, 'skill')
    const { value } = await frontMatterDataOf(file)
    const textAt = (key: string): string | undefined => {
      const parsed = value
        ? (value as Record<string, unknown>)[key]
        : frontMatterValue(file.frontMatter() ?? '', key)?.value
      return typeof parsed === 'string' ? parsed.trim() : undefined
    }
    const why = standing.state === 'declared' ? standing.why : 'it is named SKILL.md'
    return { why, name: textAt('name'), description: textAt('description') }
  },
  kind: { name: 'skill', why: ({ why }) => why },
}

export function isSkill(file: DocumentFile): boolean {
  const { state } = standingOf(file, 'skill')
  if (state !== 'open' || file.stem.toLowerCase() !== 'skill') return state === 'declared'
  // In lower case, it is as often a manual's page about skills.
  return file.stem === 'SKILL' || file.folders.includes('skills') || /^name:/m.test(file.frontMatter() ?? '')
}
