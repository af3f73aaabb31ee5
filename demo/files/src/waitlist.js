export function joinWaitlist(sailing, passenger) {
  sailing.waiting = [...(sailing.waiting ?? []), passenger]
  return sailing.waiting.length
}
