import { check } from '../../api/check.js'
import { fix } from '../../api/fix.js'
import { PRESET_NAMES } from '../../core/lint/config/types.js'
import { PARSER_NAMES } from '../../core/markdown/parser.js'
import { defineCommand } from '../command.js'
import { harmless, print } from '../terminal.js'

// PLACEHOLDER
export default defineCommand({
  usage: ['[check] [paths…]'],
  about: '',
  flags: {
    format: { type: 'string', help: '' },
    preset: { type: 'string', choices: PRESET_NAMES, help: '' },
    parser: { type: 'string', choices: PARSER_NAMES, help: '' },
    staged: { type: 'boolean', help: '' },
    since: { type: 'string', help: '' },
    fix: { type: 'boolean', help: '' },
    'no-cache': { type: 'boolean', help: '' },
    'allow-run': { type: 'string', multiple: true, help: '' },
  },
  async run(values, paths) {
    const options = { ...values, paths, cache: !values['no-cache'], allowRun: values['allow-run'] }
    const report = values.fix ? (await fix(options)).report : await check(options)
    if (values.format === 'json') print(JSON.stringify(report, null, 2))
    else print(...report.findings.map((one) => harmless(`${one.path}:${one.line} ${one.rule} ${one.message}`)))
    return report.summary.errors > 0 ? 1 : 0
  },
})
