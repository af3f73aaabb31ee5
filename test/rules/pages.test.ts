// The examples on each rule's page are its tests. CONTRIBUTING.md describes their form.
import { existsSync, readFileSync, readdirSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { MarkdownDocument } from '../../core/markdown/document.js'
import { loadParser } from '../../core/markdown/parser.js'
import { nodesOfType } from '../../core/markdown/tree.js'
import { PRESET_ROWS } from '../../rules/presets/all.js'
import { reportOf } from '../support/cli.js'
import { gitRepository, type Files } from '../support/sandbox.js'

const parser = await loadParser('satteri')
const RULES = new URL('../../rules/', import.meta.url)

function examplesUnder(section) {
  return (section ? [section, ...section.children] : []).flatMap((part) => {
    const fences = nodesOfType(part.blocks, 'code')
    const commits: Files[] = []
    for (const { meta, value } of fences) {
      const file = /file=(\S+)/.exec(meta ?? '')?.[1]
      const commit = Number(/commit=(\d+)/.exec(meta ?? '')?.[1] ?? 1) - 1
      if (file) (commits[commit] ??= {})[file] = /\bdeleted\b/.test(meta) ? null : `${value}\n`
    }
    const findings = fences.find(({ meta }) => meta === 'findings')?.value.split('\n') ?? []
    return commits.length > 0 ? [{ title: part.title, commits, findings }] : []
  })
}

test('every rule folder is in the presets', () => {
  const folders = readdirSync(RULES, { withFileTypes: true }).filter((entry) => entry.isDirectory())
  const names = folders.map(({ name }) => name).filter((name) => name !== 'presets')
  expect(PRESET_ROWS.map(({ rule }) => rule.id).sort()).toEqual(names.sort())
})

describe.each(PRESET_ROWS.map((row) => [row.rule.id, row]))('%s', (id, row) => {
  const file = new URL(`${id}/README.md`, RULES)
  const page = MarkdownDocument.parse(id, existsSync(file) ? readFileSync(file, 'utf8') : '', parser)
  const parts = page.sections().filter(({ depth }) => depth === 2)
  const [wrong, right] = ['Wrong', 'Right'].map((title) => examplesUnder(parts.find((part) => part.title === title)))

  test('has the four parts, and examples that say what they find', () => {
    expect(parts.map(({ title }) => title).slice(0, 4)).toEqual(['What it does', 'Why it matters', 'Wrong', 'Right'])
    expect(wrong.length).toBeGreaterThan(0)
    expect(right.length).toBeGreaterThan(0)
    expect(wrong.filter(({ findings }) => findings.length === 0)).toEqual([])
    expect(right.flatMap(({ findings }) => findings)).toEqual([])
  })

  test.each([...wrong, ...right])('example: $title', async ({ commits, findings }) => {
    const preset = row.recommended === 'off' ? 'strict' : undefined
    const report = await reportOf(gitRepository(...commits), { preset, now: new Date('2026-06-01T12:00:00Z') })
    const said = report.findings.filter(({ rule }) => rule === id)
    expect(said.map(({ path, line, message }) => `${path}:${line} ${message}`)).toEqual(findings)
  })
})
