import { render } from 'preact'
import { App } from './app.tsx'
import { listenForUpdates } from './data.ts'
import { adjust, followLinks, here } from './location.ts'
import { applyTheme } from './theme.ts'

// The page came with a cookie, so the token need not stay in the address bar or the history.
if (here.value.query.token) adjust({ token: undefined })
applyTheme()
followLinks()
listenForUpdates()
render(<App />, document.body)
