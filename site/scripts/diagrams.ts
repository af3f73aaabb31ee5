import { all, BASE, make } from './dom.js'
import { isDark } from './theme.js'

interface Mermaid {
  initialize(config: object): void
  render(id: string, source: string): Promise<{ svg: string }>
}

/** A wide diagram shrinks no further than this, and scrolls, so that its words stay legible. */
const SMALLEST_SCALE = 0.7

let loading: Promise<Mermaid> | undefined
let count = 0
/** By theme and source. A live update puts these back at once, so that the page does not jump. */
const drawings = new Map<string, HTMLImageElement>()

/** Draws Mermaid fences. The library loads only on a page that has one, and a fence that it cannot draw stays as text. */
export async function drawDiagrams(): Promise<void> {
  for (const figure of all('figure.diagram')) {
    const source = figure.querySelector('pre')
    if (!source) continue
    const key = `${isDark()} ${source.textContent}`
    const drawing = drawings.get(key) ?? (await draw(source.textContent).catch(() => undefined))
    if (!drawing) continue
    drawings.set(key, drawing)
    figure.querySelector('img')?.remove()
    figure.append(drawing.cloneNode())
    figure.tabIndex = 0
    source.hidden = true
  }
}

/** As an image, a diagram's own styles and links cannot reach the page. */
async function draw(source: string): Promise<HTMLImageElement | undefined> {
  const mermaid = await (loading ??= load())
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
    htmlLabels: false,
    theme: isDark() ? 'dark' : 'neutral',
    fontFamily: getComputedStyle(document.body).fontFamily,
  })
  const { svg: markup } = await mermaid.render(`st-diagram-${count++}`, source)
  const svg = new DOMParser().parseFromString(markup, 'text/html').querySelector('svg')
  if (!svg) return undefined
  const src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`
  const { width, height } = svg.viewBox.baseVal
  const image = make('img', { src, alt: `Diagram: ${source}`, ...(width > 0 && { width, height }) })
  image.style.minWidth = `${width * SMALLEST_SCALE}px`
  return image
}

function load(): Promise<Mermaid> {
  return new Promise((resolve, reject) => {
    const onload = (): void => resolve((globalThis as unknown as { mermaid: Mermaid }).mermaid)
    document.head.append(make('script', { src: `${BASE}assets/mermaid.js`, onload, onerror: reject }))
  })
}
