export const DAY_MS = 24 * 60 * 60 * 1000

/** YYYY-MM-DD in UTC, so that no time zone changes a verdict. */
export function dayOf(time: Date): string {
  return time.toISOString().slice(0, 10)
}

/** Whole days from a YYYY-MM-DD day to now. */
export function daysSince(day: string, now: Date): number {
  return Math.floor((now.getTime() - Date.parse(day)) / DAY_MS)
}

export function isRealDay(day: string): boolean {
  const time = Date.parse(day)
  return !Number.isNaN(time) && dayOf(new Date(time)) === day
}
