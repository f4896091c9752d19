import * as assert from 'uvu/assert'
import { CART, CLEAN, found, offByOne, reviewedRepo } from '../../support/reviewing.js'
import { succeeded } from '../../support/sandbox.js'
import { serve } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('model cache and splitting')

const body = (name, lines) =>
  Array.from({ length: lines }, (_, line) => `export const ${name}${line} = ${line}\n`).join('')
const modules = (count, lines) =>
  Object.fromEntries(Array.from({ length: count }, (_, index) => [`lib/part${index}.js`, body('value', lines)]))
const filesIn = ({ user }) => [...user.matchAll(/^File: (\S+)/gm)].map(([, path]) => path)
const blamesCart = ({ user }) => (user.includes('<= items') ? found(offByOne()) : CLEAN)

test('after a one-file fix to a ten-file change, only that file is sent again', async () => {
  const { commit, repo, drain } = await reviewedRepo(blamesCart, { staged: { ...modules(9, 7), 'cart.js': CART } })
  assert.is((await commit()).status, 1)
  assert.is(filesIn(drain()[0]).length, 10)
  repo.stage({ 'cart.js': CART.replace('<=', '<') })
  succeeded(await commit())
  const again = drain()
  assert.equal(again.map(filesIn), [['cart.js'], ['cart.js']])
  assert.match(again[0].user, 'Found earlier in cart.js')
})

test('a fix that lowers the risk stays with the models that have read the rest', async () => {
  const { review, repo, drain } = await reviewedRepo(blamesCart, { staged: { ...modules(4, 210), 'cart.js': CART } })
  assert.is((await review()).mode, 'balanced')
  drain()
  repo.stage({ 'test/smoke.test.js': 'check()\n' })
  const { mode, risk, verdict } = await review()
  assert.equal([mode, risk.score < 30, verdict], ['balanced', true, 'fix-required'])
  assert.equal(filesIn(drain()[0]), ['test/smoke.test.js'])
})

test('a finding is looked at again when a related file changes, and only then', async () => {
  const caller = "import { total } from './cart.js'\n"
  const { review, repo, drain } = await reviewedRepo(blamesCart, { staged: { 'cart.js': CART, 'shop.js': caller } })
  await review()
  drain()
  repo.stage({ 'other.js': 'f()\n' })
  assert.is((await review()).verdict, 'fix-required')
  assert.equal(filesIn(drain()[0]), ['other.js'])
  repo.stage({ 'shop.js': `${caller}total([])\n` })
  await review()
  assert.equal(filesIn(drain()[0]).sort(), ['cart.js', 'shop.js'])
})

test('new history leaves the cache alone; a new guideline or model does not', async () => {
  const { commit, repo, drain } = await reviewedRepo(blamesCart)
  const offline = repo.with({ CCG_GATE_OFFLINE: '1' })
  const callsAfter = async (files, env) => {
    offline.commit('Meanwhile', files, '--only', ...Object.keys(files))
    assert.is((await commit(env)).status, 1)
    return drain().length
  }
  assert.is(await callsAfter({ 'a.txt': 'a\n' }), 2)
  assert.is(await callsAfter({ 'b.txt': 'b\n' }), 0)
  assert.is(await callsAfter({ 'AGENTS.md': 'A rule.\n' }), 2)
  assert.is(await callsAfter({ 'c.txt': 'c\n' }, { CCG_OPENAI_MODEL: 'gpt-6.1-terra' }), 1)
})

test('a large change is split, riskiest first, within the limits, and a second review carries on', async () => {
  const staged = { ...modules(6, 100), 'z/auth/login.js': body('user', 50), 'z/test/login.test.js': body('case', 50) }
  const { review, drain } = await reviewedRepo(CLEAN, { staged, env: { CCG_MAX_PROMPT_KB: '12', CCG_MAX_CALLS: '8' } })
  const first = await review()
  const requests = drain()
  assert.is(requests.length, 6)
  for (const { system, user } of requests) assert.ok(system.length + user.length <= 12 * 1024)
  assert.is(requests.filter((request) => filesIn(request).join() === 'z/auth/login.js,z/test/login.test.js').length, 2)
  assert.is(first.skipped.length, 4)
  assert.match(first.skipped[0].reason, 'CCG_MAX_CALLS')
  assert.is((await review()).skipped.length, 1)
})

test('the cost limit stops calls before they are made', async () => {
  const { commit, drain } = await reviewedRepo(CLEAN, { env: { CCG_MAX_COST: '0.0001' } })
  assert.match(succeeded(await commit()).stderr, /CCG_MAX_COST.*rules only/s)
  assert.is(drain().length, 0)
})

test('a prompt too long for the model is halved', async () => {
  const tooLong = serve.status(400, { error: { message: 'the request exceeds the available context size' } })
  const { review } = await reviewedRepo((request) => (filesIn(request).length > 2 ? tooLong : CLEAN), {
    providers: ['local'],
    staged: modules(4, 3),
  })
  const { models, skipped } = await review()
  assert.equal([models.complete, models.calls, skipped], [true, 3, []])
})

test.run()
