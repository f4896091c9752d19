import * as assert from 'uvu/assert'
import { shellQuote } from '../../src/text.ts'
import { ask, workspaceWith } from '../support/model-call.js'
import { cli, createRepo, guardedRepo, succeeded } from '../support/sandbox.js'
import { KEY, serve, standIn } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'
import { openTerminal } from '../support/terminal.js'

const test = createSuite('providers from the command line')
const chosenIn = (repo) => repo.json('models').providers.flatMap(({ name, chosen }) => (chosen ? name : []))

test('models says who receives code, and shows no key', () => {
  const repo = createRepo().with({ GLM_API_KEY: KEY })
  succeeded(repo.ccg('config', 'set', 'KIMI_API_KEY', KEY))
  const { stdout } = succeeded(repo.ccg('models'))
  assert.match(
    stdout,
    /^● kimi {2}chosen: code goes to Moonshot AI \(api\.moonshot\.cn\)\n +kimi-k2\.7-code +0\.95 \/ 4\.00 +cost/,
  )
  assert.match(stdout, 'glm  not chosen; found GLM_API_KEY')
  assert.not.match(stdout + repo.ccg('models', '--json').stdout, KEY)
  const typo = repo.ccg('models', 'depseek')
  assert.equal([typo.status, typo.stderr.includes('Did you mean deepseek?')], [2, true])
})

test('usage adds up by day, model and stage, and owns up to unknown prices', async () => {
  const server = await standIn([{ findings: [] }, { findings: [] }, serve.status(400), { findings: [] }])
  const repo = createRepo()
  assert.match(repo.ccg('usage').stdout, 'No model was called')
  const kimi = await workspaceWith(server.env('kimi'), repo)
  for (const stage of ['review', 'merge', 'review']) await ask(kimi, { stage })
  await ask(await workspaceWith(server.env('glm:glm-9'), repo))

  const { byDay, byModel, byStage } = repo.json('usage')
  const brief = ({ name, calls, failed, cost }) => `${name} ${calls} ${failed} ${cost}`
  assert.equal(byModel.map(brief), ['kimi:kimi-k3.1-pro 3 1 0.006', 'glm:glm-9 1 0 0'])
  assert.equal(byStage.map(brief), ['merge 1 0 0.003', 'review 3 1 0.003'])
  assert.is(byDay.at(-1).name, new Date().toLocaleDateString('sv'))
  assert.match(repo.ccg('usage').stdout, /\$0\.0060\+ in 30 days.*1 call of unknown price/s)
  assert.is(repo.ccg('usage', '--days', '0').status, 2)
})

test('doctor --online tries each key and id without sending code; plain doctor sends nothing', async () => {
  const retired = serve.status(404, { error: { message: 'No such model' } })
  const server = await standIn(({ model }) => (model === 'glm-5.3' ? retired : {}), {
    models: ['glm-5.3-flash', 'glm-5.4'],
  })
  const repo = guardedRepo().with({ ...server.env('glm', 'minimax'), MINIMAX_API_KEY: 'wrong', COLUMNS: '100' })
  await repo.start(process.execPath, [cli, 'doctor'])
  assert.equal(server.requests, [])
  const { status, output } = await repo.start(process.execPath, [cli, 'doctor', '--online'])
  assert.is.not(status, 0)
  for (const line of [/glm-5\.3-flash.*answers/, /No such model/, /Did you mean glm-5\.4/, /MiniMax-M3.*HTTP 401/]) {
    assert.match(output, line)
  }
  assert.ok(server.requests.every(({ user }) => user.includes('connection test')))
})

const withKeys = () =>
  createRepo().with({ OPENAI_API_KEY: KEY, OPENAI_BASE_URL: 'https://gateway.invalid/v1', KIMI_API_KEY: KEY })

async function installOnTerminal(repo, flags, ...keys) {
  const terminal = openTerminal(repo, [process.execPath, cli, 'install', '--local', ...flags].map(shellQuote).join(' '))
  try {
    const offer = keys.length > 0 ? await terminal.waitFor(/Ask me later/) : ''
    for (const key of keys) terminal.press(key)
    return offer + (await terminal.waitFor(/EXIT=0/))
  } finally {
    terminal.close()
  }
}

test('the offer names each recipient, and a yes is stored without the key', async () => {
  const repo = withKeys()
  const screen = await installOnTerminal(repo, [], 'Down', 'Enter')
  assert.match(screen, /openai: code goes to gateway\.invalid.*kimi: code goes to Moonshot AI/s)
  assert.is(repo.at(repo.env.HOME).read('.config/ccg/config'), 'CCG_PROVIDERS=openai,kimi\n')
})

test('--yes and Ctrl-C consent to nothing; a bare Enter is a no, and is remembered', async () => {
  const repo = withKeys()
  assert.match(await installOnTerminal(repo, ['--yes']), 'found but not used')
  await installOnTerminal(repo, [], 'C-c')
  await installOnTerminal(repo, [], 'Enter')
  assert.not.match(await installOnTerminal(repo, []), /Let models|found but not used/)
  assert.equal(chosenIn(repo), [])
})

test.run()
