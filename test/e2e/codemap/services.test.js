import { once } from 'node:events'
import { createServer } from 'node:http'
import * as assert from 'uvu/assert'
import { cli, createRepo, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('services')

const API = '# ccc:serves http POST /orders\ndef create():\n    return 1\n'
const WEB =
  '// ccc:calls http post /orders\nexport function order() {}\n// ccc:calls charge\nexport function pay() {}\n'
const FILES = {
  'services/api/app.py': API,
  'services/web/order.js': WEB,
  'services/lib/money.js': 'export function round() {}\n',
}
const BILLING = JSON.stringify({ schema: 'ccc-surface/1', provides: [{ key: 'Charge' }] })

const edges = (graph) => graph.edges.map(({ from, to }) => `${from} > ${to}`)
const withBilling = (billing) =>
  createRepo({
    files: {
      ...FILES,
      '.ccg/map.json': JSON.stringify({
        services: { web: 'services/web', api: 'services/api' },
        externals: { billing },
      }),
    },
  })

test('init names the services, updates its own surface and keeps what a person wrote', () => {
  const repo = createRepo({ files: FILES })
  const graph = repo.json('init')
  assert.equal(edges(graph), ['web > api'])
  assert.equal(
    graph.unanswered.map(({ target }) => target),
    ['charge'],
  )
  const actions = () => repo.json('init').files.map(({ action }) => action)
  repo.write({ 'services/api/app.py': API.replace('orders', 'carts') })
  assert.equal(actions(), ['kept', 'updated'])
  const edited = repo.read('.ccg/surface.json').replace('carts', 'baskets')
  repo.write({ '.ccg/surface.json': edited })
  assert.equal(actions(), ['kept', 'note'])
  assert.is(repo.read('.ccg/surface.json'), edited)
})

test('a change spreads over comments and relatives, and new crossings are listed', () => {
  const services =
    '"services": {"api": ["services/api/**"], "web": ["services/web"], "lib": ["services/lib/"], "app": ["app"]}'
  const repo = createRepo({
    files: {
      ...FILES,
      '.ccc/map.json': `\ufeff{\r\n// Ours.\r\n"other": 1, ${services},\r\n"deps": {"app": ["web"]},}`,
    },
  })
  repo.write({ 'services/api/app.py': API.replace('1', '2') })
  assert.equal(
    repo.json('changes').services.map(({ chain }) => chain.join(' ')),
    ['api', 'api web', 'api web app'],
  )
  repo.write({
    'services/api/app.py': API,
    'services/web/new.js': "import { round } from '../lib/money.js'\nexport const sum = () => round()\n",
  })
  assert.match(repo.ccg('changes').stdout, '+ web → lib  round  services/web/new.js:2')
})

test('an error in map.json names its place', () => {
  const repo = createRepo({ files: { '.ccg/map.json': '{"services": {"web": ["w"]},\n"relatives": {"wbe": []}}' } })
  const { status, stderr } = repo.ccg('changes')
  assert.is(status, 2)
  assert.match(stderr, '.ccg/map.json:2:15: "wbe" is no service or external.')
})

test('a folder outside the repository is read only once it is allowed', () => {
  const repo = withBilling({ path: '../billing' })
  repo.write({ '../billing/.ccg/surface.json': BILLING })
  assert.match(repo.json('init').externals[0].notChecked, 'ccg config set CCG_MAP_FOLDERS')
  assert.equal(edges(repo.with({ CCG_MAP_FOLDERS: repo.path('../billing') }).json('init')), [
    'web > api',
    'web > billing',
  ])
})

test('a URL is fetched, and a token sent, only as the user allowed', async () => {
  const tokens = []
  const server = createServer((request, response) => {
    tokens.push(request.headers.authorization)
    response.end(BILLING)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const origin = `http://127.0.0.1:${server.address().port}`
  const repo = withBilling({ surface: `${origin}/surface.json`, auth: 'env:PEER' })
  const init = async (CCG_MAP_HOSTS) =>
    succeeded(await repo.with({ PEER: 'word', CCG_MAP_HOSTS }).start(process.execPath, [cli, 'init'])).stdout
  try {
    for (const allowed of [undefined, origin, `${origin}=OTHER`])
      assert.match(await init(allowed), 'you have not allowed')
    assert.equal(tokens, [])
    assert.match(await init(`${origin}=PEER`), 'web → billing')
    assert.equal(tokens, ['Bearer word'])
  } finally {
    server.close()
  }
})

test('a package that holds another is a service too, and only a suite calls through its tests', () => {
  const uses = "import { round } from '../../lib/money.js'\nround()\n"
  const repo = createRepo({
    files: {
      'packages/lib/money.js': FILES['services/lib/money.js'],
      'packages/web/test/a.test.js': uses,
      'packages/web/lib/package.json': '{}',
      'packages/web/lib/index.js': uses,
      'e2e/flows/a.js': uses.replace('../lib', '../packages/lib'),
    },
  })
  const graph = repo.json('init')
  assert.equal(
    graph.services.map(({ name, files }) => `${name} ${files}`),
    ['lib 1', 'web 1', 'packages/web/lib 1'],
  )
  assert.equal(edges(graph), ['packages/web/lib > lib'])
  repo.write({ '.ccg/map.json': '{"services":{"lib":"packages/lib","e2e":"e2e/**"}}' })
  assert.equal(edges(repo.json('init')), ['e2e > lib'])
})

test.run()
