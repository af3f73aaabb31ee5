// Not import.meta.env.BASE_URL, which a variable of that name in the user's environment would replace.
export const BASE = document.documentElement.dataset.base ?? '/'

export function all<Found extends HTMLElement = HTMLElement>(selector: string, within: ParentNode = document): Found[] {
  return [...within.querySelectorAll<Found>(selector)]
}

/** Listens for an event on any element that matches, now or after a live update. */
export function on<Type extends keyof DocumentEventMap>(
  type: Type,
  selector: string,
  listener: (event: DocumentEventMap[Type]) => void,
): void {
  document.addEventListener(type, (event) => {
    if (event.target instanceof Element && event.target.closest(selector)) listener(event)
  })
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties)
  element.append(...children)
  return element
}
