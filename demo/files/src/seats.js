import { CACHE_SECONDS, SEATS_PER_SAILING } from './config.js'

const cache = new Map()

export function seatsLeft(sailing, now) {
  const cached = cache.get(sailing.id)
  if (cached && now - cached.at < CACHE_SECONDS * 1000) return cached.left
  const left = SEATS_PER_SAILING - sailing.bookings.length
  cache.set(sailing.id, { left, at: now })
  return left
}
