import { all, make } from './dom.js'

let observer: IntersectionObserver | undefined

/** Helps with a long page: marks the section being read, and lets a fence be copied. */
export function followReading(): void {
  const links = all<HTMLAnchorElement>('.contents a')
  observer?.disconnect()
  observer = new IntersectionObserver(
    (entries) => {
      const heading = entries.find(({ isIntersecting }) => isIntersecting)?.target
      if (!heading) return
      for (const link of links) link.ariaCurrent = targetOf(link) === heading ? 'location' : null
    },
    { rootMargin: '-56px 0px -70% 0px' },
  )
  for (const heading of links.map(targetOf)) if (heading) observer.observe(heading)
  if (navigator.clipboard) for (const block of all('.fence:not(.diagram, .output) pre')) block.after(copyButton(block))

  const menu = document.querySelector<HTMLElement>('#st-navigation')
  const current = menu?.querySelector<HTMLElement>('li [aria-current]')
  if (menu && current) menu.scrollTop = current.offsetTop - menu.clientHeight * 0.75
}

function targetOf(link: HTMLAnchorElement): HTMLElement | null {
  return document.getElementById(link.getAttribute('href')?.slice(1) ?? '')
}

function copyButton(block: HTMLElement): HTMLButtonElement {
  const button = make('button', { type: 'button', className: 'copy' }, 'Copy')
  button.onclick = async () => {
    await navigator.clipboard.writeText(block.textContent)
    button.textContent = 'Copied'
    setTimeout(() => (button.textContent = 'Copy'), 1500)
  }
  return button
}
