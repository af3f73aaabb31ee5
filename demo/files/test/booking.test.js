import assert from 'node:assert/strict'
import { test } from 'node:test'
import { book } from '../src/booking.js'

test('a child pays half', () => {
  assert.equal(book({ id: 1, bookings: [] }, { age: 9 }, 0).paid, 725)
})
