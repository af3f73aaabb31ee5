// The address holds the filter, and the form only shows and edits it.
import { all, on } from './dom.js'

/** Laying rows out is what takes time, so only this many more are shown at once. */
const ROWS_PER_STEP = 200

type Field = HTMLInputElement | HTMLSelectElement

let limit = ROWS_PER_STEP
const texts = new WeakMap<HTMLElement, string>()

export function watchFilter(): void {
  on('input', '[data-filtered] form', () => setFilter(fields().map(({ name, value }) => [name, value])))
  on('submit', '[data-filtered] form', (event) => event.preventDefault())
  on('click', '[data-clear]', () => {
    setFilter([])
    fields()[0]?.focus()
  })
  on('click', '[data-more]', () => {
    limit += ROWS_PER_STEP
    applyFilter()
  })
}

export function applyFilter(): void {
  const holder = document.querySelector<HTMLElement>('[data-filtered]')
  if (!holder) return
  const query = new URLSearchParams(location.search)
  for (const field of fields()) show(field, query.get(field.name) ?? '')
  const tests = fields().flatMap(({ name, value }) => (value.trim() ? [testOf(name, value)] : []))
  const rows = all('tbody > tr', holder)
  let matched = 0
  for (const row of rows) {
    const isShown = tests.every((passes) => passes(row)) && ++matched <= limit
    if (row.hidden === isShown) row.hidden = !isShown
  }
  holder.dataset.filtered = matched > 0 ? 'some' : 'none'
  const said = matched > 0 ? statusOf(matched, rows.length) : (holder.dataset.none ?? '')
  for (const status of all('[role=status]', holder)) status.textContent = said
  for (const clear of all('[data-clear]', holder)) clear.hidden = tests.length === 0
  for (const more of all('[data-more]', holder)) more.hidden = matched <= limit
}

function fields(): Field[] {
  return all<Field>('[data-filtered] form [name]')
}

function setFilter(pairs: readonly [string, string][]): void {
  const query = new URLSearchParams(pairs.filter(([, value]) => value)).toString()
  history.replaceState(null, '', location.pathname + (query && `?${query}`))
  limit = ROWS_PER_STEP
  applyFilter()
}

/** A value that no row has any longer stays chosen, so that an emptied filter does not turn into none. */
function show(field: Field, value: string): void {
  const isMissing = field instanceof HTMLSelectElement && ![...field.options].some((option) => option.value === value)
  if (isMissing) field.add(new Option(value, value))
  if (field.value !== value) field.value = value
}

function testOf(name: string, value: string): (row: HTMLElement) => boolean {
  const path = value.trim().replace(/^\.?\/|\/$/g, '')
  if (name === 'folder') return (row) => row.dataset.folder?.startsWith(`${path}/`) ?? false
  if (name === 'file') return (row) => dependsOn(row.dataset.file ?? '', path)
  if (name !== 'q') return (row) => row.dataset[name]?.split(' ').includes(value) ?? false
  const words = value.toLowerCase().split(/\s+/)
  return (row) => words.every((word) => textOf(row).includes(word))
}

/** A folder that a check searches, which ends in a slash, holds every file below it. */
function dependsOn(target: string, typed: string): boolean {
  return target === '/' || target.includes(typed) || (target.endsWith('/') && typed.startsWith(target))
}

function textOf(row: HTMLElement): string {
  const text = texts.get(row) ?? row.textContent.toLowerCase()
  texts.set(row, text)
  return text
}

function statusOf(matched: number, total: number): string {
  const [shown, some, every] = [limit, matched, total].map((count) => count.toLocaleString('en'))
  if (matched > limit) return `Showing the first ${shown} of ${some}${matched < total ? ' that match' : ''}.`
  return matched < total ? `Showing ${some} of ${every}.` : `Showing all ${every}.`
}
