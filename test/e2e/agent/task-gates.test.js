import * as assert from 'uvu/assert'
import { CART, found, offByOne, panel } from '../../support/reviewing.js'
import { succeeded } from '../../support/sandbox.js'
import { serve, standIn } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'
import { SUM, taskIn } from '../../support/task.js'

const test = createSuite('task gates')
const states = ({ gates }) => Object.fromEntries(Object.entries(gates).map(([name, { state }]) => [name, state]))
const PASSWORD = ['q8Zr', '4mVt', '2Lx9'].join('')

test('each gate can fail, holds for one tree, and the task ends with a report', async () => {
  const { repo, go, task, status } = await taskIn('Fix the rounding in src/sum.js')
  const branches = Array.from({ length: 21 }, (_, n) => `  if (n === ${n}) return ${n}\n`).join('')
  repo.write({
    'src/sum.js': `${SUM.replace('+', '-')}function pick(n) {\n${branches}}\n`,
    'src/run.js': "module.exports = (req) => require('child_process').exec('ls ' + req.query.dir)\n",
  })
  const refused = await task('finish')
  assert.is(refused.status, 1)
  assert.equal(states(status()), { change: 'failed', quality: 'failed', security: 'failed' })
  assert.match(refused.stdout, /pick has a complexity of 22.*src\/run\.js:1/s)

  await go('waive')
  repo.write({ 'src/run.js': null })
  assert.is((await task('next')).status, 1, 'the waiver ended with its tree')

  repo.write({ 'src/sum.js': SUM.replace('a + b', 'b + a') })
  repo.git('commit', '-am', 'Round')
  const { stdout } = succeeded(await task('next'))
  assert.match(stdout, /- src\/sum\.js: modified.*change: passed \(node --test.*security: passed/s)
  assert.is(repo.ccg('task', 'report').stdout, stdout)
  assert.not.ok(repo.exists('.ccg/tasks'), 'a small task leaves no files')
})

test("with no model, nothing passes for checked, and neither the tests' litter nor older work traps anyone", async () => {
  const env = { CCG_SUPERVISOR_TEST: 'echo $$ > test.log' }
  const { repo, go, task, approved } = await taskIn('Fix a typo', { env })
  repo.write({ 'mine.json': '{ not mine to fix' })
  assert.match((await go('Build a notification system')).notice, /full-collaborate.*fix-typo is paused/)
  succeeded(await task('analyze'))
  repo.write({ '.ccg/tasks/build-notification-system/plan.md': 'Notify.', 'src/notify.js': 'exports.on = true\n' })
  await approved()
  const { stdout } = succeeded(await task('finish'))
  assert.match(stdout, /Analysis: none, because no model.*change: passed.*cross-review: not-checked \(no model/s)
  assert.not.match(stdout, 'mine.json')
  assert.is(repo.read('.ccg/tasks/build-notification-system/report.md'), stdout)
})

test('two models analyse side by side, see no secret, and their review can fail the task', async () => {
  const both = {}
  const arrived = new Promise((resolve) => Object.assign(both, { resolve }))
  const review = panel({ openai: found(offByOne()), deepseek: found(offByOne()) })
  const server = await standIn(async (request) => {
    if (!request.system.includes('You advise')) return review(request)
    if (server.requests.length === 2) both.resolve()
    await arrived
    return request.provider === 'openai' ? { assessment: 'Small.', recommendation: 'Sum it.' } : serve.status(400)
  })
  const files = { '.env': 'DEBUG=1\n', 'src/db.js': `const password = '${PASSWORD}'\n` }
  const env = { ...server.env('openai', 'deepseek'), CCG_SUPERVISOR_TEST: 'true' }
  const { repo, go, task, file, status } = await taskIn('--size L Add a cart', { files, env })
  const { stdout } = succeeded(await task('analyze', 'src', '.env'))
  assert.match(stdout, /backend openai.*Sum it.*frontend deepseek.*No answer.*\.env \(may hold credentials\)/s)
  for (const { provider, system, user } of server.requests) {
    assert.match(system, provider === 'openai' ? 'role is the backend' : 'role is the frontend')
    assert.match(user, SUM)
    assert.not.match(user, new RegExp(`${PASSWORD}|DEBUG`))
  }

  repo.write({ [file('plan.md')]: 'Add it.', 'cart.js': CART })
  await go('approve')
  assert.match((await task('finish')).stdout, /cross-review +✖ failed · rules \+ 2 models.*past the last item/s)
  assert.is(status().phase, 'review')
  server.close()
})

test('a change that outgrows its class, or reaches a risky area, escalates', async () => {
  const { repo, agent, go, task, status } = await taskIn('Add a --quiet flag')
  for (const path of ['src/a.js', 'src/b.js', 'test/a.test.js', 'README.md']) await agent.write(path, '')
  assert.is(status().strategy, 'quick-implement')
  await agent.write('src/c.js', '')
  assert.match(status().history[0], /size M, guided-develop: the change grew to 3 files/)
  assert.match((await agent.write('src/d.js', '')).block, /has not approved/)

  await go('--size S')
  assert.is((await agent.write('src/d.js', '')).block, undefined)
  repo.write({ 'src/auth/session.js': '' })
  assert.match((await task('next')).stdout, /Escalated to high risk, full-collaborate/)
})

test('a refactoring starts from passing tests, and research edits nothing', async () => {
  const { agent, go, task, status } = await taskIn('Simplify src/sum.js')
  assert.match((await agent.write('src/sum.js', '')).block, /before the change is not on record/)
  succeeded(await task('next'))
  assert.match(status().gates.baseline.summary, /test$/)
  assert.is(status().gates.baseline.state, 'passed')
  assert.is((await agent.write('src/sum.js', SUM)).block, undefined)

  await go('How does src/sum.js work?')
  assert.match((await agent.write('src/sum.js', '')).block, /deep-research changes no files/)
  succeeded(await task('finish'))
  assert.is((await agent.write('src/sum.js', SUM)).block, undefined)
})

test.run()
