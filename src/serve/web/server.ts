import { once } from 'node:events'
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import type { Workspace } from '../../config/load.ts'
import { CcgError, codeOf, messageOf } from '../../errors.ts'
import { liveMap } from '../live-map.ts'
import { createAccess } from './access.ts'
import { VIEWS } from './address.ts'
import { answer } from './api.ts'
import { appPage, readAsset } from './page.tsx'
import { updateStream } from './updates.ts'

export interface Served {
  /** With the token. */
  url: string
  mcp: string
  token: string
}

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>

const HOST = '127.0.0.1'
// A browser remembers positions and the theme by port, so the same one is taken whenever it is free.
const USUAL_PORTS = [4820, 4821, 4822, 4823, 0]
const ASSETS = new Map([
  ['/app.js', 'text/javascript'],
  ['/app.css', 'text/css'],
  ['/icon.svg', 'image/svg+xml'],
])
const HEADERS = new Map([
  [
    'Content-Security-Policy',
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ['Cache-Control', 'no-store'],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Referrer-Policy', 'no-referrer'],
  ['X-Content-Type-Options', 'nosniff'],
])

/** Serves the web view, its data and MCP on loopback until the process ends. */
export async function serve(workspace: Workspace, port?: number): Promise<Served> {
  const access = createAccess()
  const live = liveMap(workspace)
  const subscribe = updateStream(workspace.repo, live)
  let mcp: Promise<Handler> | undefined

  const route: Handler = async (request, response) => {
    const url = new URL(`http://${HOST}${request.url}`)
    const path = url.pathname
    const refusal = access.refusal(request, url)
    if (refusal) return send(response, refusal.status, 'text/plain', refusal.message)
    if (path === '/mcp') {
      mcp ??= import('../mcp/http.ts').then(({ mcpOverHttp }) => mcpOverHttp(workspace, live))
      return (await mcp)(request, response)
    }
    if (request.method !== 'GET') return send(response.setHeader('Allow', 'GET'), 405, 'text/plain', 'Only GET.')
    if (path === '/api/updates') return subscribe(response)
    if (path === '/' || VIEWS.some((view) => path === `/${view}`))
      return send(response.setHeader('Set-Cookie', access.cookie(request)), 200, 'text/html', appPage())
    const type = ASSETS.get(path)
    if (type) return send(response, 200, type, readAsset(path))
    const json = await answer(path, { ...workspace, offline: true, live }, Object.fromEntries(url.searchParams))
    return json ? send(response, 200, 'application/json', json) : send(response, 404, 'text/plain', 'No such page.')
  }

  const server = createServer((request, response) => {
    response.setHeaders(HEADERS)
    route(request, response).catch((error) => fail(response, error))
  })
  const origin = `http://${HOST}:${await listen(server, port === undefined ? USUAL_PORTS : [port])}`
  return { url: `${origin}/?token=${access.token}`, mcp: `${origin}/mcp`, token: access.token }
}

async function listen(server: Server, ports: number[]): Promise<number> {
  let cause: string | undefined
  for (const port of ports) {
    try {
      await once(server.listen(port, HOST), 'listening')
      return (server.address() as AddressInfo).port
    } catch (error) {
      cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use' : messageOf(error)
    }
  }
  throw new CcgError('failed', `Cannot listen on port ${ports[0]}: ${cause}.`, 'Choose another with --port.')
}

function send(response: ServerResponse, status: number, type: string, body: string): void {
  response.writeHead(status, { 'Content-Type': `${type}; charset=utf-8` }).end(body)
}

function fail(response: ServerResponse, error: unknown): void {
  const known = error instanceof CcgError ? error : undefined
  const body = JSON.stringify({ error: messageOf(error), hints: known?.hints ?? [] })
  if (response.headersSent) response.destroy()
  else send(response, known && known.kind !== 'failed' ? 400 : 500, 'application/json', body)
}
