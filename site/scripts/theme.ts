import { on } from './dom.js'

const systemIsDark = matchMedia('(prefers-color-scheme: dark)')

export function isDark(): boolean {
  const { theme } = document.documentElement.dataset
  return theme ? theme === 'dark' : systemIsDark.matches
}

export function showTheme(): void {
  document.querySelector('#st-theme')?.setAttribute('aria-pressed', String(isDark()))
}

export function watchTheme(onChange: () => void): void {
  const changed = (): void => {
    showTheme()
    onChange()
  }
  systemIsDark.addEventListener('change', changed)
  on('click', '#st-theme', () => {
    const theme = isDark() ? 'light' : 'dark'
    document.documentElement.dataset.theme = theme
    changed()
    try {
      localStorage.setItem('stilltrue-theme', theme)
    } catch {
      // Storage is switched off, so the choice lasts for this page only.
    }
  })
}
