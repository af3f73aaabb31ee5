import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import { Ajv } from 'ajv'
import { expect, test } from 'vitest'
import { stilltrue } from '../support/cli.js'
import { variedRepository } from '../support/varied.js'

const schema = JSON.parse(fs.readFileSync('schemas/report.schema.json', 'utf8'))

test('the schema is current: "npm run schemas" renews it', () => {
  const generated = execFileSync(process.execPath, ['scripts/report-schema.mjs', '--print'], { encoding: 'utf8' })
  expect(schema).toEqual(JSON.parse(generated))
})

test.each([['--preset=strict'], ['--since=HEAD~1']])('real output under %s fits it', (flag) => {
  const validate = new Ajv({ allowUnionTypes: true }).compile(schema)
  const report = JSON.parse(stilltrue(variedRepository(), ['--format=json', flag]).stdout)
  expect(report.findings.length).toBeGreaterThan(1)
  expect(validate(report) || validate.errors).toBe(true)
  expect(validate({ ...report, findings: [{ rule: 'x' }] })).toBe(false)
})
