import { readdirSync, readFileSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { globSync } from 'tinyglobby'
import * as assert from 'uvu/assert'
import { openCache } from '../../src/providers/cache.ts'
import { modelsOf } from '../../src/providers/models.ts'
import { untrustedMarkers } from '../../src/providers/untrusted.ts'
import { ask, askStandIn, workspaceWith } from '../support/model-call.js'
import { KEY, serve, standIn } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('the door to a model')
const CLEAN = { findings: [] }
const TOKEN = ['ghp', 'R8kq2LmZ0vXw7TnB4cYd9HsJ1fGa6PeU3iOx'].join('_')
const costly = serve.answer(CLEAN, { tokens: { input: 1e6, output: 0 } })

test('a provider that was not chosen gets no request, key or not', async () => {
  const server = await standIn()
  for (const chosen of [{}, server.env('glm')]) {
    const workspace = await workspaceWith({ ...server.reach('kimi'), ...chosen })
    const [model] = modelsOf(workspace.settings, { provider: 'kimi' }, 'cost')
    assert.is((await ask(workspace, { model })).failure, 'setup')
  }
  assert.equal(server.requests, [])
})

test('a chosen provider without a key says how to store one', async () => {
  assert.match((await askStandIn('kimi', CLEAN, { KIMI_API_KEY: '' })).reason, 'config set KIMI_API_KEY')
})

test('a misfit gets one repair try that names the problem, and both are paid for', async () => {
  const mended = await askStandIn('glm', [{ findings: 'none' }, CLEAN])
  assert.equal([mended.reply, mended.tokens.input], [CLEAN, 2000])
  assert.match(mended.requests[1].user, /^const a = 1.*\/findings must be array.*"none"/s)
  for (const hopeless of ['Looks good to me!', '']) {
    const { failure, requests } = await askStandIn('glm', hopeless)
    assert.equal([failure, requests.length], ['invalid', 2])
  }
})

test("no secret, nor the user's own key, reaches a prompt, an artifact or the ledger", async () => {
  const server = await standIn([`I saw ${TOKEN}`, CLEAN])
  const workspace = await workspaceWith({ ...server.env('glm'), CCG_KEEP_ARTIFACTS: '1' })
  assert.ok((await ask(workspace, { system: `Rules: ${TOKEN}`, user: `+connect("${TOKEN}", "${KEY}")` })).ok)
  const files = globSync('**', { cwd: workspace.folder.path('.git/ccg'), absolute: true })
  assert.is(files.filter((file) => file.includes('/artifacts/')).length, 2)
  for (const text of [...server.requests.map(({ text }) => text), ...files.map((file) => readFileSync(file))]) {
    assert.not.ok(text.includes(TOKEN) || text.includes(KEY))
  }
})

test('a spent budget stops paid models before any request, and not free ones', async () => {
  const server = await standIn(costly)
  const workspace = await workspaceWith({ ...server.env('kimi', 'local'), CCG_DAILY_BUDGET: '3' })
  const outcomes = [await ask(workspace), await ask(workspace), await ask(workspace)]
  assert.equal(
    outcomes.map(({ failure, cost }) => failure ?? cost),
    [2, 2, 'budget'],
  )
  assert.is(server.requests.length, 2)
  assert.ok((await ask(workspace, { model: modelsOf(workspace.settings, { provider: 'local' }, 'cost')[0] })).ok)
})

test('the budget holds for a model of unknown price, and while the ledger is corrupt', async () => {
  const server = await standIn(costly)
  const workspace = await workspaceWith({ ...server.env('glm:glm-9'), CCG_DAILY_BUDGET: '1' })
  workspace.folder.write({ '.git/ccg/ledger.db': 'not a database'.repeat(100) })
  const first = await ask(workspace)
  assert.equal([first.ok, first.cost], [true, undefined])
  assert.match(first.warning, 'corrupt')
  assert.is((await ask(workspace)).failure, 'budget')
})

test('markers differ from call to call, so text cannot close them', () => {
  const [first, second] = [untrustedMarkers(), untrustedMarkers()]
  const closing = first.wrap('diff', '').split('\n').at(-1)
  assert.ok(first.notice.includes(closing))
  assert.not.ok(second.wrap('diff', '').includes(closing))
})

test('the cache keeps kinds and keys apart, and CCG_NO_CACHE neither reads nor writes', async () => {
  const workspace = await workspaceWith({})
  const off = openCache(await workspaceWith({ CCG_NO_CACHE: 'on' }, workspace.folder), 'review')
  const cache = openCache(workspace, 'review')
  cache.set(['a'], 1)
  off.set(['b'], 2)
  assert.is(cache.get(['a']), 1)
  for (const miss of [cache.get(['b']), off.get(['a']), openCache(workspace, 'merge').get(['a'])])
    assert.is(miss, undefined)
})

test("old and damaged entries are misses, and pruning spares the user's files", async () => {
  const workspace = await workspaceWith({ CCG_CACHE_DIR: 'mine' })
  const folder = workspace.folder.path('mine/replies')
  const stale = `${'0'.repeat(64)}.json`
  const age = () => {
    for (const name of readdirSync(folder)) utimesSync(join(folder, name), 1, 1)
  }
  workspace.folder.at(folder).write({ [stale]: '1', 'notes.json': '1' })
  age()
  const cache = openCache(workspace, 'review')
  cache.set(['a'], 1)
  const [entry, ...others] = readdirSync(folder).sort()
  assert.equal([entry === stale, others], [false, ['notes.json']])
  age()
  assert.is(cache.get(['a']), undefined)
  workspace.folder.at(folder).write({ [entry]: '{"cut' })
  assert.is(cache.get(['a']), undefined)
})

test.run()
