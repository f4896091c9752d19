import { setTimeout as sleep } from 'node:timers/promises'
import * as assert from 'uvu/assert'
import { shellQuote } from '../../src/text.ts'
import { ask, workspaceWith } from '../support/model-call.js'
import { createRepo } from '../support/sandbox.js'
import { KEY } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('command-line clients')
const TEXT = '{"findings":["x"]}'
const printing = (...events) => events.map((event) => `printf '%s\\n' ${shellQuote(JSON.stringify(event))}`).join('\n')
const codexMessage = { type: 'item.completed', item: { type: 'agent_message', text: TEXT } }
const usage = { input_tokens: 7, output_tokens: 3 }

const ANSWERS = {
  codex: printing({ type: 'error', message: 'harmless' }, codexMessage, { type: 'turn.completed', usage }),
  claude: printing({ type: 'result', is_error: false, result: TEXT, usage }),
  gemini: printing({ response: TEXT, stats: { models: { any: { tokens: { prompt: 7, candidates: 3 } } } } }),
}
const HANGING = '(while echo . >> "$HOME/beats"; do sleep 0.05; done) > /dev/null 2>&1 & wait'

/** A repository whose PATH starts with a fake client, which notes in HOME how it was run. */
function withClient(name, script, variables) {
  const repo = createRepo()
  const home = repo.at(repo.env.HOME)
  const notes = 'cat > "$HOME/stdin"; env > "$HOME/env"; echo "$@" > "$HOME/args"; ls > "$HOME/files"'
  home.write({ [`bin/${name}`]: `#!/bin/sh\n${notes}\n${script}\n` }, { mode: 0o755 })
  repo.write({ 'source.js': '' })
  return { home, repo: repo.with({ PATH: `${home.path('bin')}:${repo.env.PATH}`, CCG_PROVIDERS: name, ...variables }) }
}

const askIn = async (repo, question) => ask(await workspaceWith({}, repo), question)

async function assertEnded({ home }) {
  await sleep(100)
  const beats = home.read('beats')
  await sleep(400)
  assert.is(home.read('beats'), beats)
}

for (const [name, script] of Object.entries(ANSWERS)) {
  test(`${name} runs in an empty folder, with the prompt on stdin and none of git's variables`, async () => {
    const { repo, home } = withClient(name, script, { GIT_INDEX_FILE: 'index' })
    const { reply, tokens, cost } = await askIn(repo, { user: '/clear the diff' })
    assert.equal([reply, tokens, cost], [{ findings: ['x'] }, { input: 7, output: 3 }, 0])
    assert.match(home.read('stdin'), /^Task:.*\/clear the diff$/s)
    assert.not.match(home.read('args'), 'the diff')
    assert.not.match(home.read('env'), 'GIT_INDEX_FILE')
    assert.is(home.read('files'), '')
  })

  test(`${name} is told of a gateway, and of a key only through its environment`, async () => {
    const prefix = name.toUpperCase()
    const variables = { [`${prefix}_API_KEY`]: KEY, [`CCG_${prefix}_BASE_URL`]: 'https://gateway.invalid/x' }
    const { repo, home } = withClient(name, script, { ...variables, CCG_PROVIDERS: `${name}-cli` })
    assert.ok((await askIn(repo)).cost > 0)
    assert.not.match(home.read('args'), KEY)
    const told = name === 'codex' ? home.read('args') : home.read('env').replace(/^CCG_.*/gm, '')
    assert.match(told, 'https://gateway.invalid/x')
  })
}

test('a subscription login is not paired with a gateway', async () => {
  const codex = withClient('codex', ANSWERS.codex, { OPENAI_BASE_URL: 'https://gateway.invalid/v1' })
  await askIn(codex.repo)
  assert.not.match(codex.home.read('args'), /env_key|requires_openai_auth/)
  const gemini = withClient('gemini', ANSWERS.gemini, { GEMINI_BASE_URL: 'https://gateway.invalid' })
  assert.equal([(await askIn(gemini.repo)).failure, gemini.home.exists('stdin')], ['setup', false])
})

test('@path expansion is off: Claude by its switch, Gemini by never seeing an at sign', async () => {
  const claude = withClient('claude', ANSWERS.claude)
  await askIn(claude.repo)
  assert.match(claude.home.read('env'), 'CLAUDE_CODE_DISABLE_ATTACHMENTS=1')

  const gemini = withClient('gemini', printing({ response: '{"findings":["﹫Override ＠"]}' }))
  assert.equal((await askIn(gemini.repo, { user: '@Override ＠' })).reply.findings, ['@Override ＠'])
  assert.not.match(gemini.home.read('stdin'), '@')
})

test('what a client prints decides, not its exit status', async () => {
  for (const [name, script, failure] of [
    ['codex', printing(codexMessage, { type: 'turn.failed', error: { message: 'max_output_tokens' } }), 'truncated'],
    ['codex', 'echo "error: unexpected argument" >&2', 'rejected'],
    ['claude', printing({ is_error: true, subtype: 'success', result: 'Please run /login' }), 'auth'],
    ['gemini', printing({ response: '', error: { message: 'Blocked due to safety settings' } }), 'refused'],
    ['gemini', `{ echo '    at trace'; ${printing({ error: { message: 'Quota exceeded' } })}; } >&2`, 'quota'],
  ]) {
    assert.is((await askIn(withClient(name, script).repo)).failure, failure, script)
  }
})

test("a client's children die at the deadline", async () => {
  const client = withClient('codex', HANGING, { CCG_DEADLINE: '2' })
  assert.is((await askIn(client.repo)).failure, 'timeout')
  await assertEnded(client)
})

test("a client's children die on Ctrl-C", async () => {
  const client = withClient('claude', HANGING)
  const helper = JSON.stringify(import.meta.resolve('../support/model-call.js'))
  const program = `import { ask, workspaceWith } from ${helper}; await ask(await workspaceWith(process.env))`
  const run = client.repo
    .at(process.cwd())
    .start(process.execPath, ['--import=tsx', '--input-type=module', '-e', program])
  while (!client.home.exists('beats') && run.child.exitCode === null) await sleep(25)
  process.kill(-run.child.pid, 'SIGINT')
  assert.is((await run).status, 130)
  await assertEnded(client)
})

test.run()
