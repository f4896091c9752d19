import { useLayoutEffect } from 'preact/hooks'

export const SHORTCUTS: [keys: string[], effect: string][] = [
  [['1', '2', '3', '4'], 'Changes, History, Insights, Architecture'],
  [['/'], 'Search for a definition or a file'],
  [['j', 'k'], 'Next and previous row; Enter opens it'],
  [['n', 'p'], 'Next and previous finding'],
  [['←', '↑', '↓', '→'], 'Go from box to box; with Shift, move the box'],
  [['u'], 'Up one level'],
  [['+', '-', '0'], 'Zoom in, zoom out, fit'],
  [['r'], 'Play or pause the agent timeline'],
  [[',', '.'], 'One step back or forward in it'],
  [['t'], 'Light or dark'],
  [['?'], 'This list'],
]

/** Single-key shortcuts, off while the user types or a dialog is open. */
export function useKeys(actions: Record<string, (event: KeyboardEvent) => void>): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => {
      const action = actions[event.key]
      const isTaken = (event.target as Element).closest('input, select, dialog[open]')
      if (!action || isTaken || event.ctrlKey || event.metaKey || event.altKey) return
      event.preventDefault()
      action(event)
    }
    addEventListener('keydown', listener)
    return () => removeEventListener('keydown', listener)
  })
}

/** Moves the focus among the visible elements that match, from the focused one or else the current one. */
export function focusNext(selector: string, step: 1 | -1): void {
  const all = [...document.querySelectorAll<HTMLElement>(selector)].filter((each) => each.checkVisibility())
  const from = all.find((each) => each.matches(':focus')) ?? all.find((each) => each.matches('[aria-current=true]'))
  all[from ? all.indexOf(from) + step : 0]?.focus()
}
