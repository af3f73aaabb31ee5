import { expect, test } from 'vitest'
import { reportOf } from '../support/cli.js'
import { variedRepository } from '../support/varied.js'

test('both parsers give the same Report', async () => {
  const sandbox = variedRepository()
  const native = await reportOf(sandbox, { preset: 'strict', parser: 'satteri' })
  expect(new Set(native.checks.map(({ status }) => status)).size).toBe(4)
  expect(await reportOf(sandbox, { preset: 'strict', parser: 'remark' })).toEqual(native)
})
