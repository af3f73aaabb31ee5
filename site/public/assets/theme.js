// Runs before the first paint, so that a chosen theme never flashes.
try {
  const theme = localStorage.getItem('stilltrue-theme')
  if (theme) document.documentElement.dataset.theme = theme
} catch {
  // Storage is switched off, and the system's theme applies.
}
