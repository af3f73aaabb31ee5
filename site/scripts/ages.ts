// Ages count from the reader's clock, so that an old build admits it.
import { all, make } from './dom.js'

const DAY_MS = 24 * 60 * 60 * 1000
const OLD_BUILD_DAYS = 7

export function showAges(): void {
  for (const time of all<HTMLTimeElement>('time[data-age]')) {
    const days = daysSince(time.dateTime)
    time.textContent = days < 1 ? 'today' : days === 1 ? 'yesterday' : `${days.toLocaleString('en')} days ago`
    if (days > Number(time.dataset.overdueDays)) time.append(make('small', { className: 'lapsed' }, ' overdue by now'))
  }
  for (const notice of all('[data-built]')) notice.hidden = daysSince(notice.dataset.built ?? '') < OLD_BUILD_DAYS
}

function daysSince(time: string): number {
  return Math.floor((Date.now() - Date.parse(time)) / DAY_MS)
}
