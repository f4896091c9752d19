// The web view's server, and a browser for it.
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { cli } from './sandbox.js'

/** Starts `ccg serve` on a free port. */
export async function startServer(repo) {
  const running = repo.start(process.execPath, [cli, 'serve', '--port', '0', '--json'])
  const failed = running.then(({ output }) => [output])
  const served = JSON.parse((await Promise.race([once(running.child.stdout, 'data'), failed]))[0])
  const { origin } = new URL(served.url)
  const get = (path) => fetch(origin + path, { headers: { authorization: `Bearer ${served.token}` } })
  return {
    ...served,
    origin,
    get,
    api: async (name, query) => (await get(`/api/${name}?${new URLSearchParams(query)}`)).json(),
    stop: () => running.child.kill() && running,
  }
}

/** The Chromium on PATH. */
export async function launchBrowser() {
  const { chromium } = await import('playwright-core')
  const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync)
  if (!executablePath) throw new Error('The browser tests need chromium on PATH.')
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] })
}
