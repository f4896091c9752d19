import * as assert from 'uvu/assert'
import {
  CART,
  CLEAN,
  CONFLICTED,
  found,
  isSynthesis,
  offByOne,
  panel,
  reviewedRepo,
  ruling,
} from '../../support/reviewing.js'
import { succeeded } from '../../support/sandbox.js'
import { serve } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('model failures')

test('when one reviewer fails the other carries on; review asks only that one again, a commit does not', async () => {
  const answers = { deepseek: serve.cutBody() }
  const { ccg, commit, review, repo, drain } = await reviewedRepo(panel(answers))
  assert.match(succeeded(await ccg('review')).stderr, 'deepseek:deepseek-flash did not review')
  drain()
  assert.match(succeeded(await commit()).stderr, 'rules + 1 model')
  assert.is(drain().length, 0)

  repo.git('reset', '-q', '--soft', 'HEAD^')
  answers.deepseek = CLEAN
  assert.is((await review()).classification, 'AGREEMENT')
  assert.equal(
    drain().map(({ provider }) => provider),
    ['deepseek'],
  )
})

test('a 429 is waited out and a reply without JSON is repaired', async () => {
  const scripts = { claude: [serve.rateLimit(), CLEAN], bailian: ['Looks fine to me.', CLEAN] }
  const { commit, onRecord } = await reviewedRepo(({ provider }) => scripts[provider].shift(), {
    providers: ['claude', 'bailian'],
    env: { CCG_MODE: 'quality', CCG_CLAUDE_RETRIES: '1' },
  })
  succeeded(await commit())
  assert.equal(onRecord().reviewers, ['rules', 'claude:claude-opus-5-6', 'bailian:qwen3.8-max'])
})

test('when all stall, the deadline ends the wait and the rules stand', async () => {
  const { commit, onRecord } = await reviewedRepo(serve.stall(), { env: { CCG_DEADLINE: '0.5' } })
  assert.match(succeeded(await commit()).stderr, /CCG_DEADLINE.*rules only, no model answered/s)
  assert.is(onRecord().classification, 'RULES-ONLY')
  assert.equal(onRecord().skipped, [{ file: 'cart.js', by: 'models', reason: 'no model answered' }])
})

test('a policy blocks an unanswered change, and the next commit asks again', async () => {
  let answer = serve.status(500)
  const { commit } = await reviewedRepo(() => answer, {
    files: { '.ccg/config.json': '{"policy": {"CCG_GATE_UNANSWERED": "block"}}' },
  })
  const blocked = await commit()
  assert.is(blocked.status, 1)
  assert.match(blocked.stderr, /no model answered on 1 file.*doctor --online/s)
  answer = CLEAN
  succeeded(await commit())
})

test('a spent budget falls back to the rules', async () => {
  const { commit, drain } = await reviewedRepo(CLEAN, { env: { CCG_DAILY_BUDGET: '0' } })
  assert.match(succeeded(await commit()).stderr, /CCG_DAILY_BUDGET.*rules only/s)
  assert.is(drain().length, 0)
})

test('synthesis falls back to the next provider, and without any the finding is unverified', async () => {
  let down = ['openai', 'deepseek']
  const { review } = await reviewedRepo((request) => {
    if (isSynthesis(request)) return down.includes(request.provider) ? serve.status(503) : ruling(true)
    return request.provider === 'openai' ? found(offByOne()) : CLEAN
  })
  const first = await review()
  assert.equal([first.verdict, first.findings[0].consensus.standing], ['discuss', 'unverified'])
  down = ['openai']
  const second = await review()
  assert.equal([second.verdict, second.models.synthesisers], ['fix-required', ['deepseek:deepseek-flash']])
})

test('a commit that the rules block waits for no model, until that finding is dismissed', async () => {
  const { commit, ccg, drain, onRecord } = await reviewedRepo(CLEAN, {
    staged: { 'cart.js': CART, 'a.js': CONFLICTED },
  })
  assert.match((await commit()).stderr, 'models not asked yet')
  assert.is(drain().length, 0)
  succeeded(await ccg('dismiss', onRecord().findings[0].id))
  succeeded(await commit())
  assert.is(drain().length, 2)
})

test('Ctrl-C ends a waiting commit, commits nothing and leaves nothing in the way', async () => {
  let running
  const { commit, repo } = await reviewedRepo(() => {
    if (!running) return CLEAN
    process.kill(-running.child.pid, 'SIGINT')
    running = undefined
    return serve.stall()
  })
  running = commit()
  assert.is((await running).signal, 'SIGINT')
  assert.is(repo.git('rev-list', '--count', 'HEAD'), '1')
  succeeded(await commit())
})

test.run()
