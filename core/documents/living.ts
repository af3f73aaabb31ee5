// A living document tells readers how things are now. Records, plans and other people's documents do not.
import { matchesAny } from '../globs.js'
import { frontMatterValue } from '../markdown/front-matter.js'
import { oncePer } from '../memo.js'
import { isMarkdown, type DocumentFile } from './file.js'
import type { Kind } from './settings.js'
import { isTemplate } from './standing.js'
import type { DocumentStore } from './store.js'

const SHELVED_FOLDER =
  /^[._]*(archived?|archives|attic|old|deprecated|obsolete|retired|superseded|completed|done|versioned_docs|vendor(ed)?|third[-_]?party|.+_modules|fixtures_*|testdata|snapshots_*|.+-tests|(.+-)?archaeology|issue_template)$/
/** What lies below one of these instructs an agent, whatever it is named after. */
const INSTRUCTION_FOLDER =
  /^[._]*(skills|commands|agents|rules|prompts|steering|(.+[-_])?instructions|clinerules|runbooks?|playbooks?)$/
const MANUAL_FOLDER =
  /^[._]*(docs?|documentation|guides?|manual|handbook|wiki|how-?tos?|tutorials?|governance|ops|operations|github|claude|cursor)$/
const RECORD_FOLDER =
  /^[._]*(adrs?|decisions|.*decision-records|specs?|openspec|plans?|planning|proposals?|rfcs?|roadmap|progress|logs?|sessions?|journal|history|changelogs?|changes|changesets?|releases?|release[-_]notes|news|blog|posts|post-?mortems?|incidents|rca|retros?|retrospectives?|reviews?|critiques?|audits?|analysis|research|reports?|qa|evals?|experiments|memory|memories|handoffs?|meetings?|bugfixes|prototypes|drafts?)$/

const ENTRY_NAME = /^readme([._-]|$)|^(agents?|claude|gemini|copilot-instructions|contributing|skill)(\.|$)/i
const MANUAL_NAME = /(^|[-_. ])(runbook|playbook|guide|handbook|troubleshooting|onboarding)$|^(run|play)book[-_. ]/i
const LOG_NAME =
  /(^|[-_. ])(change[-_ ]?log|changes|history|news|release[-_ ]?notes|progress|experiments|post-?mortem|incidents)($|[-_. ])|^(releases|migrati(on|ng)|upgrad(e|ing))($|[-_. ])|^adr[-_ ]?\d|(19|20)\d\d-\d\d-\d\d/i
const RECORD_NAME =
  /(^|[-_. ])(log|plan|spec|proposal|rfc|prd|roadmap|todos?|report|summary|audit|analysis|research|critique|retro|retrospective|handoff|findings|results|diagnosis|investigation|completed?|confirmation|ready)$|^(plan|spec|rfc|prd|audit|analysis|handoff|final|(pr|issue)[-_ ]?\d+)[-_. ]/i

/** A record may tell where its facts came from, or that it verified them again, but it is never maintained. */
const MAINTAINED = /^(#{1,6} |\*\*).{0,20}provenance (and|&) maintenance/im
const HAS_CHECKS = /^(#{1,6} |\*\*).{0,20}(provenance|re-?verif)|drift check:|(```|~~~)\w+ stilltrue/im
const ENDED = /^(archived|deprecated|superseded|obsolete|retired|abandoned|historical)/i

/** Whether a file's name, place and bytes make it a living document. Its kinds may still say otherwise. */
export const mayBeLiving = oncePer((file: DocumentFile): boolean => {
  const { path, folders, stem, settings } = file
  if (!isMarkdown(path)) return false
  if ([settings.documents.provenance, settings.documents.skill].some((globs) => globs && matchesAny(globs, path)))
    return true
  if (folders.some((folder) => SHELVED_FOLDER.test(folder)) || LOG_NAME.test(stem) || isTemplate(file)) return false
  const place = placeOf(file)
  if (place !== 'living' && !(place === 'record' ? MAINTAINED.test(file.roughText()) : hasChecks(file))) return false
  return !ENDED.test(frontMatterValue(file.frontMatter() ?? '', 'status')?.value ?? '')
})

function hasChecks(file: DocumentFile): boolean {
  const headings = file.settings.spellings.provenance ?? []
  return HAS_CHECKS.test(file.roughText()) || headings.some((name) => file.text().toLowerCase().includes(`# ${name}`))
}

function placeOf({ folders, stem }: DocumentFile): 'living' | 'record' | 'elsewhere' {
  // `.agents` is a tool's whole workspace, records included, while `agents` holds their instructions.
  const instructions = folders.findIndex((folder) => folder !== '.agents' && INSTRUCTION_FOLDER.test(folder))
  const above = instructions === -1 ? folders : folders.slice(0, instructions)
  const record = above.findIndex((folder) => RECORD_FOLDER.test(folder))
  // The README of a folder of records is its index, and is kept up to date.
  if (record !== -1)
    return record === folders.length - 1 && (ENTRY_NAME.test(stem) || /^index$/i.test(stem)) ? 'living' : 'record'
  if (instructions !== -1 || ENTRY_NAME.test(stem) || MANUAL_NAME.test(stem)) return 'living'
  if (RECORD_NAME.test(stem)) return 'record'
  return folders.length === 0 || folders.some((folder) => MANUAL_FOLDER.test(folder)) ? 'living' : 'elsewhere'
}

const RECORD_KINDS: readonly Kind[] = ['adr', 'spec', 'progress', 'root-cause']

/** Whether a document's kinds make it a record of its day, wherever it lies. */
export async function isRecord(documents: DocumentStore, path: string): Promise<boolean> {
  return (await documents.kindsOf(path)).some(({ kind }) => RECORD_KINDS.includes(kind))
}
