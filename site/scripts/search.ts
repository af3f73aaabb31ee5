import { all, BASE, make, on } from './dom.js'

interface Hit {
  readonly url: string
  readonly excerpt: string
  readonly meta: { readonly title?: string; readonly section?: string }
  readonly sub_results: readonly { readonly url: string; readonly title: string; readonly locations: number[] }[]
}

interface Pagefind {
  options(options: object): Promise<void>
  /** Null if a later search took its place. */
  debouncedSearch(
    term: string,
    options: object,
    waitMs: number,
  ): Promise<{ results: { data(): Promise<Hit> }[] } | null>
  destroy(): Promise<void>
}

const DIALOG = '#st-search-dialog'
const MOST_HITS = 15

let loading: Promise<Pagefind> | undefined
let unloading: Promise<void> | undefined
/** Only the latest search may show what it found. */
let latest = 0

export function watchSearch(): void {
  const dialog = document.querySelector<HTMLDialogElement>(DIALOG)
  const input = dialog?.querySelector('input')
  if (!dialog || !input) return
  const open = (): void => {
    dialog.showModal()
    input.select()
    void search(dialog, input)
  }
  on('click', '#st-search-button', open)
  on('input', DIALOG, () => void search(dialog, input))
  on('click', `${DIALOG} :is(button, a)`, () => dialog.close())
  on('click', DIALOG, ({ target }) => target === dialog && dialog.close())
  on('submit', DIALOG, (event) => {
    event.preventDefault()
    dialog.querySelector('a')?.click()
  })
  on('keydown', DIALOG, (event) => {
    if (event.key === 'Escape') dialog.close()
    if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return
    event.preventDefault()
    const stops = all('input, a', dialog)
    stops[stops.findIndex((stop) => stop === event.target) + (event.key === 'ArrowDown' ? 1 : -1)]?.focus()
  })
  document.addEventListener('keydown', (event) => {
    const isTyping = event.target instanceof Element && event.target.matches('input, select, textarea')
    const isShortcut = (event.key === '/' && !isTyping) || (event.key === 'k' && (event.ctrlKey || event.metaKey))
    if (!isShortcut || dialog.open) return
    event.preventDefault()
    open()
  })
}

/** After a live update, lets go of the old index, and repeats a search that is open. */
export function renewSearch(): void {
  unloading = loading?.then((pagefind) => pagefind.destroy()).catch(() => undefined) ?? unloading
  loading = undefined
  document.querySelector(`${DIALOG}[open] input`)?.dispatchEvent(new Event('input', { bubbles: true }))
}

async function load(): Promise<Pagefind> {
  await unloading
  const pagefind = (await import(/* @vite-ignore */ `${BASE}pagefind/pagefind.js`)) as Pagefind
  await pagefind.options({ baseUrl: BASE, excerptLength: 22 })
  return pagefind
}

async function search(dialog: HTMLDialogElement, input: HTMLInputElement): Promise<void> {
  const term = input.value
  const turn = ++latest
  const say = (text: string): void => dialog.querySelector('[role=status]')?.replaceChildren(text)
  say(term.trim() ? 'Searching…' : '')
  try {
    const pagefind = await (loading ??= load())
    const found = term.trim() ? await pagefind.debouncedSearch(term, {}, 100) : { results: [] }
    const hits = await Promise.all(found?.results.slice(0, MOST_HITS).map((result) => result.data()) ?? [])
    if (!found || turn !== latest) return
    dialog.querySelector('ol')?.replaceChildren(...hits.map(itemOf))
    const { length } = found.results
    if (length > 0)
      say(
        `${length} ${length === 1 ? 'page' : 'pages'}${length > hits.length ? `, the best ${hits.length} first` : ''}`,
      )
    else if (term.trim()) say(`Nothing mentions “${term}”. Try fewer words.`)
  } catch {
    if (turn !== latest) return
    loading = undefined
    say('The search index could not be loaded.')
  }
}

function itemOf({ url, excerpt, meta, sub_results: parts }: Hit): HTMLLIElement {
  const best = parts.toSorted((a, b) => b.locations.length - a.locations.length)[0]
  const title = make('strong', {}, meta.title ?? url)
  return make(
    'li',
    {},
    make('a', { href: best?.url ?? url }, title, make('small', {}, meta.section ?? ''), marked(excerpt)),
  )
}

/** An excerpt quotes documents, so it is rebuilt from its text and marks, and none of it is trusted as HTML. */
function marked(excerpt: string): HTMLSpanElement {
  const textOf = (html: string): string =>
    new DOMParser().parseFromString(`<pre>${html.replaceAll('<', '&lt;')}`, 'text/html').body.textContent
  const pieces = excerpt.split(/<\/?mark>/).map(textOf)
  return make('span', {}, ...pieces.map((piece, index) => (index % 2 ? make('mark', {}, piece) : piece)))
}
