import { fareFor } from './fares.js'
import { seatsLeft } from './seats.js'

export function book(sailing, passenger, now) {
  if (seatsLeft(sailing, now) < 1) throw new Error('This sailing is full')
  const booking = { passenger, paid: fareFor(passenger) }
  sailing.bookings.push(booking)
  return booking
}

export function cancel(sailing, booking) {
  sailing.bookings = sailing.bookings.filter((other) => other !== booking)
  return { refund: booking.paid * 0.85 }
}
