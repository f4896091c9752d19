import { setTimeout as sleep } from 'node:timers/promises'
import * as assert from 'uvu/assert'
import { CART, CLEAN, reviewedRepo } from '../../support/reviewing.js'
import { succeeded } from '../../support/sandbox.js'
import { serve } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'
import { openTerminal } from '../../support/terminal.js'

const test = createSuite('review ahead')

async function until(holds) {
  for (let tries = 0; !holds(); tries++) {
    assert.ok(tries < 1000, `never came true: ${holds}`)
    await sleep(30)
  }
}

async function armed(script, options) {
  const world = await reviewedRepo(script, options)
  assert.not(world.repo.exists('.git/ccg/staging'), 'it is off by default')
  succeeded(world.repo.ccg('config', 'set', 'CCG_REVIEW_AHEAD', 'on'))
  return world
}

test('a burst of staging starts one review, and the commit finds it done', async () => {
  const { repo, commit, server } = await armed(CLEAN)
  repo.write({ 'a.js': 'a()\n', 'b.js': 'b()\n' })
  succeeded(repo.run('sh', ['-c', 'git add a.js; git add b.js; git status']))
  await until(() => repo.exists('.git/ccg/clearance'))
  assert.match(succeeded(await commit()).stderr, /3 files.*2 models · on record/)
  assert.is(server.requests.length, 2)

  succeeded(repo.ccg('config', 'unset', 'CCG_REVIEW_AHEAD'))
  const before = repo.read('.git/ccg/staging')
  repo.stage({ 'c.js': 'c()\n' })
  assert.is(repo.read('.git/ccg/staging'), before)
})

test('git is free while it runs, and a commit joins it', async () => {
  let release
  const held = new Promise((resolve) => {
    release = () => resolve(CLEAN)
  })
  const { repo, server } = await armed(() => held, { env: { CCG_NO_CACHE: '1' } })
  repo.stage({ 'a.js': CART })
  await until(() => server.requests.length === 2)
  assert.not(repo.exists('.git/index.lock'))
  const terminal = openTerminal(repo, 'git commit -m Change')
  try {
    await terminal.waitFor(/joining the review under way/)
    release()
    assert.match(await terminal.waitFor(/EXIT=/), /ccg ✔ merge.*EXIT=0/s)
  } finally {
    terminal.close()
  }
  assert.is(server.requests.length, 2)
})

test('a killed background review does not hold up the commit', async () => {
  let answer = serve.stall()
  const { repo, commit, server } = await armed(() => answer)
  repo.stage({ 'a.js': CART })
  await until(() => server.requests.length === 2)
  process.kill(Number.parseInt(repo.read('.git/ccg/reviewing'), 10), 'SIGKILL')
  answer = CLEAN
  assert.match(succeeded(await commit()).stderr, 'rules + 2 models')
})

test.run()
