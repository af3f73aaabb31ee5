import { createApp } from 'astro/app/entrypoint'

const app = createApp({ streaming: false })

/** The page at a path, made from `locals`. */
export async function render(pathname: string, locals: object): Promise<string> {
  const response = await app.render(new Request(`http://localhost${pathname}`), { locals })
  if (!response.ok) throw new Error(`The page ${pathname} could not be rendered (status ${response.status}).`)
  return response.text()
}
