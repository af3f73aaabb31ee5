import { HOLD_MINUTES, SEATS_PER_SAILING } from './config.js'

export function holdSeat(sailing, now) {
  sailing.holds = (sailing.holds ?? []).filter((hold) => hold.until > now)
  if (sailing.bookings.length + sailing.holds.length >= SEATS_PER_SAILING) return undefined
  const hold = { until: now + HOLD_MINUTES * 60_000 }
  sailing.holds.push(hold)
  return hold
}
