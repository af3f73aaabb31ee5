import assert from 'node:assert/strict'
import { test } from 'node:test'
import { refundInCents } from '../src/refunds.js'

test('a refund is whole cents', () => {
  assert.equal(refundInCents(1450), 1233)
})
