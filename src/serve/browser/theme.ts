/** The remembered theme, or else the system's. */
export function applyTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem('theme') ?? ''
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'
  localStorage.setItem('theme', (localStorage.getItem('theme') ?? system) === 'dark' ? 'light' : 'dark')
  applyTheme()
}
