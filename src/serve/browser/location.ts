import { address, type Parameters, type Query, VIEWS, type View } from '../web/address.ts'
import { Store } from './store.ts'

export interface Place {
  view: View
  query: Query
}

const read = (): Place => ({
  view: VIEWS.find((view) => location.pathname === `/${view}`) ?? 'changes',
  query: Object.fromEntries(new URLSearchParams(location.search)),
})

export const here: Store<Place> = new Store(read())

export function go(href: string, how: 'pushState' | 'replaceState' = 'pushState'): void {
  history[how](null, '', href)
  here.set(read())
}

/** The present address with some parameters changed. */
export const nearby = (changes: Parameters): string => address(here.value.view, { ...here.value.query, ...changes })

/** Changes some parameters without an entry in the history. */
export const adjust = (changes: Parameters): void => go(nearby(changes), 'replaceState')

/** Makes plain links change the view without loading a page. */
export function followLinks(): void {
  addEventListener('popstate', () => here.set(read()))
  addEventListener('click', (event) => {
    const href = (event.target as Element).closest('a:not([target])')?.getAttribute('href')
    if (!href?.startsWith('/') || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return
    event.preventDefault()
    go(href)
  })
}
