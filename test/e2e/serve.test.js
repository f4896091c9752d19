import { once } from 'node:events'
import { rmSync, symlinkSync } from 'node:fs'
import { createServer, get } from 'node:http'
import * as assert from 'uvu/assert'
import { TOKEN } from '../support/samples.js'
import { createRepo } from '../support/sandbox.js'
import { standIn } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'
import { startServer } from '../support/web.js'

const test = createSuite('serve')
const PRIVATE = 'for my eyes only'
let repo, server, models, peer
let peerRequests = 0

test.before(async () => {
  models = await standIn()
  peer = createServer((_, response) => response.end(String(++peerRequests))).listen(0, '127.0.0.1')
  await once(peer, 'listening')
  const peerOrigin = `http://127.0.0.1:${peer.address().port}`
  const map = { services: { api: ['api'], lib: ['lib'] }, externals: { billing: { surface: `${peerOrigin}/s.json` } } }
  repo = createRepo({
    files: {
      '.gitignore': 'notes.txt\n',
      '.ccg/map.json': JSON.stringify(map),
      'data/table.txt': 'public',
      'tool.config.js': "import 'bundler'\nimport './lib/sum.js'\n",
      'lib/page.py': 'import os\nimport jinja2\n',
      'lib/sum.js': 'export const sum = (a, b) => a + b\n',
      'api/main.js':
        "import { sum } from '../lib/sum.js'\nexport function main() {\n  // ccc:calls http GET /rates\n  return sum(1, 2)\n}\n",
    },
  }).with({ ...models.env('openai'), CCG_MAP_HOSTS: peerOrigin })
  repo.write({
    'notes.txt': PRIVATE,
    '../outside.txt': PRIVATE,
    '.env': `NOTE=${PRIVATE}\n`,
    'lib/login.js': `export function login(token = '${TOKEN}') {\n  return send('${TOKEN}')\n}\n`,
  })
  symlinkSync(repo.path('../outside.txt'), repo.path('link.js'))
  repo.write({ '../elsewhere/table.txt': PRIVATE })
  rmSync(repo.path('data'), { recursive: true })
  symlinkSync(repo.path('../elsewhere'), repo.path('data'))
  server = await startServer(repo)
})

test.after(async () => {
  await server.stop()
  peer.close()
  await models.close()
})

const statusOf = async (path, headers) => {
  const [response] = await once(get(server.origin + path, { headers, agent: false }), 'response')
  return response.destroy().statusCode
}

test('every path needs the token', async () => {
  assert.match(server.url, /^http:\/\/127\.0\.0\.1:\d+\/\?token=[\da-f]{48}$/)
  for (const path of ['/', '/app.js', '/api/change', '/api/updates', '/mcp', '/?token=', '/?token=wrong'])
    assert.is(await statusOf(path), 401, path)
  assert.is(await statusOf(`/?token=${server.token}`), 200)
})

test('a foreign Host or Origin is refused, token or not', async () => {
  const status = (headers) => statusOf('/api/repository', { authorization: `Bearer ${server.token}`, ...headers })
  for (const host of ['example.com', '127.0.0.1.example.com']) assert.is(await status({ host }), 403)
  for (const origin of ['null', 'https://example.com', 'http://127.0.0.1:1']) assert.is(await status({ origin }), 403)
  assert.is(await status({ origin: server.origin }), 200)
})

test('the page allows nothing from outside, and its cookie reads but does not reach MCP', async () => {
  const { headers } = await fetch(server.url)
  assert.match(headers.get('content-security-policy'), /^default-src 'none'; script-src 'self';/)
  const [cookie] = headers.get('set-cookie').split(';')
  assert.not.match(cookie, server.token)
  assert.equal([await statusOf('/api/repository', { cookie }), await statusOf('/mcp', { cookie })], [200, 401])
})

test('MCP answers behind the token', async () => {
  const response = await fetch(server.mcp, {
    method: 'POST',
    headers: {
      authorization: `Bearer ${server.token}`,
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream',
    },
    body: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list' }),
  })
  assert.match(await response.text(), '"references"')
})

test('no ignored, sensitive, linked or outside file is served', async () => {
  for (const path of ['notes.txt', '.env', 'link.js', '../outside.txt', repo.path('../outside.txt'), '.git/config']) {
    for (const name of ['source', 'diff']) {
      const { rows = [], withheld, error } = await server.api(name, { path })
      assert.ok(rows.length === 0 && (withheld ?? error), `${name} of ${path}`)
    }
  }
})

test('a folder that became a link is not followed', async () => {
  for (const name of ['source', 'diff'])
    assert.not.match(JSON.stringify(await server.api(name, { path: 'data/table.txt' })), PRIVATE)
})

test('a secret is masked wherever code is quoted', async () => {
  const path = 'lib/login.js'
  const quoting = [
    ['source', { path }],
    ['diff', { path }],
    ['impact'],
    ['architecture', { level: 'logic', id: `${path}#login` }],
  ]
  for (const [name, query] of quoting) {
    const json = JSON.stringify(await server.api(name, query))
    assert.ok(json.includes('[REDACTED]') && !json.includes(TOKEN.slice(4, 20)), name)
  }
})

test('the context shows peers, endpoints and packages, and the containers are the services; tools draw no arrow', async () => {
  const context = await server.api('architecture')
  assert.equal(
    context.boxes.map(({ kind, label }) => `${kind} ${label}`),
    ['system repo', 'peer billing', 'endpoint GET /rates', 'package jinja2'],
  )
  const { boxes, arrows } = await server.api('architecture', { level: 'containers' })
  assert.equal(
    boxes.map(({ id, changed }) => [id, changed]),
    [
      ['api', false],
      ['lib', true],
      ['*', false],
    ],
  )
  assert.equal(arrows, [{ from: 'api', to: 'lib', weight: 3 }])
})

test('viewing asks no model, fetches no peer and keeps no review', async () => {
  const { review, onRecord } = await server.api('change')
  assert.equal([review.verdict, review.reviewers, onRecord], ['fix-required', ['rules'], false])
  for (const name of ['impact', 'architecture', 'insights']) assert.not.ok((await server.api(name)).error)
  assert.equal([models.requests.length, peerRequests], [0, 0])
  assert.equal((await server.api('history')).entries, [])
  assert.not.ok(repo.exists('.git/ccg/last-review.json') || repo.exists('.ccg/reports'))
})

test('bad input is named', async () => {
  assert.match((await server.api('change', { scope: 'constructor' })).error, /^scope: expected nearest/)
  assert.match((await server.api('architecture', { level: 'x' })).error, /^level: expected context/)
  assert.is((await server.get('/api/constructor')).status, 404)
  assert.is(repo.ccg('serve', '--port', 'x').status, 2)
  assert.match(repo.ccg('serve', '--port', new URL(server.url).port).stderr, 'it is in use')
})

test.run()
