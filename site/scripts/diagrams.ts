import { all, BASE, make } from './dom.js'
import { isDark } from './theme.js'

interface Mermaid {
  initialize(config: object): void
  render(id: string, source: string): Promise<{ svg: string }>
}

let loading: Promise<Mermaid> | undefined
let drawn = 0

/** Draws Mermaid fences. The library loads only on a page that has one, and a fence that it cannot draw stays as text. */
export async function drawDiagrams(): Promise<void> {
  const figures = all('figure.diagram')
  if (figures.length === 0) return
  const mermaid = await (loading ??= load())
  mermaid.initialize({
    startOnLoad: false,
    securityLevel: 'strict',
    suppressErrorRendering: true,
    htmlLabels: false,
    theme: isDark() ? 'dark' : 'neutral',
    fontFamily: getComputedStyle(document.body).fontFamily,
  })
  for (const figure of figures) {
    const source = figure.querySelector('pre')
    const result = await mermaid.render(`st-diagram-${drawn++}`, source?.textContent ?? '').catch(() => undefined)
    if (!source || !result) continue
    figure.querySelector('img')?.remove()
    figure.append(imageOf(result.svg, source.textContent))
    source.hidden = true
  }
}

/** As an image, a diagram's own styles and links cannot reach the page. */
function imageOf(markup: string, source: string): HTMLImageElement {
  const svg = new DOMParser().parseFromString(markup, 'text/html').querySelector('svg')
  const xml = svg ? new XMLSerializer().serializeToString(svg) : ''
  const src = `data:image/svg+xml,${encodeURIComponent(xml)}`
  return make('img', { src, alt: `Diagram: ${source}`, width: Math.ceil(svg?.viewBox.baseVal.width || 600) })
}

function load(): Promise<Mermaid> {
  return new Promise((resolve, reject) => {
    const onload = (): void => resolve((globalThis as unknown as { mermaid: Mermaid }).mermaid)
    document.head.append(make('script', { src: `${BASE}assets/mermaid.js`, onload, onerror: reject }))
  })
}
