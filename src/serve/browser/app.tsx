import type { FunctionComponent, VNode } from 'preact'
import { useEffect, useState } from 'preact/hooks'
import { address, type Query, VIEWS, type View } from '../web/address.ts'
import { ArchitectureView } from './architecture/view.tsx'
import { ChangesView } from './changes/view.tsx'
import { connected, useData } from './data.ts'
import { Dialog } from './dialog.tsx'
import { HistoryView } from './history/view.tsx'
import { InsightsView } from './insights/view.tsx'
import { focusNext, SHORTCUTS, useKeys } from './keys.ts'
import { go, here } from './location.ts'
import { Search } from './search.tsx'
import { useStore } from './store.ts'
import { switchTheme } from './theme.ts'

const PAGES: Record<View, [title: string, page: FunctionComponent<{ query: Query }>]> = {
  changes: ['Changes', ChangesView],
  history: ['History', HistoryView],
  insights: ['Insights', InsightsView],
  architecture: ['Architecture', ArchitectureView],
}

export function App(): VNode {
  const { view, query } = useStore(here)
  const isLive = useStore(connected)
  const repository = useData('repository').data
  const [dialog, setDialog] = useState<'search' | 'keys'>()
  const [title, Page] = PAGES[view]
  const close = (): void => setDialog(undefined)
  useEffect(() => {
    document.title = `${title} · ${repository?.name ?? 'ccg'}`
  }, [title, repository?.name])
  useKeys({
    ...Object.fromEntries(VIEWS.map((each, at) => [at + 1, () => go(address(each))])),
    '/': () => setDialog('search'),
    '?': () => setDialog('keys'),
    t: switchTheme,
    j: () => focusNext('a.row', 1),
    k: () => focusNext('a.row', -1),
    n: () => focusNext('.finding', 1),
    p: () => focusNext('.finding', -1),
  })
  return (
    <div class="app">
      <header class="top">
        <img src="/icon.svg" alt="ccg" width="20" height="20" />
        <strong class="clip">{repository?.name}</strong>
        <code class="muted clip">{repository?.branch}</code>
        <nav aria-label="Views">
          {VIEWS.map((each) => (
            <a key={each} href={address(each)} aria-current={each === view ? 'page' : undefined}>
              {PAGES[each][0]}
            </a>
          ))}
        </nav>
        <span role="status" class={`status ${isLive ? 'good' : 'bad'}`}>
          {isLive ? 'Live' : 'Disconnected'}
        </span>
        <button type="button" class="find" onClick={() => setDialog('search')}>
          Search <kbd>/</kbd>
        </button>
        <button type="button" onClick={switchTheme}>
          Theme
        </button>
        <button type="button" aria-label="Keyboard shortcuts" onClick={() => setDialog('keys')}>
          ?
        </button>
      </header>
      <main>
        <Page query={query} />
      </main>
      {dialog === 'search' && <Search onClose={close} />}
      {dialog === 'keys' && (
        <Dialog label="Keyboard shortcuts" onClose={close}>
          <dl class="facts shortcuts">
            {SHORTCUTS.map(([keys, effect]) => (
              <>
                <dt>
                  {keys.map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{effect}</dd>
              </>
            ))}
          </dl>
        </Dialog>
      )}
    </div>
  )
}
