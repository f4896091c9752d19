import * as assert from 'uvu/assert'
import { agentIn, recordedEvents, repoWithAgent } from '../../support/agent.js'
import { countNodeStarts, recorded } from '../../support/guard.js'
import { cli, succeeded } from '../../support/sandbox.js'
import { standIn } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite("agents' hook protocols")

const FILES = {
  'sum.js': '// Adds.\nexports.sum = (a, b) => a - b\n',
  'check.js': "require('assert').equal(require('./sum.js').sum(2, 3), 5)\n",
}

// What the tool did between its two events.
function perform(repo, input) {
  const text = JSON.stringify(input)
  const operator = [...text.matchAll(/=> a (.) b/g)].at(-1)?.[1]
  if (operator) repo.write({ 'sum.js': `// Adds.\nexports.sum = (a, b) => a ${operator} b\n` })
  if (text.includes('NOTES.md')) repo.write({ 'NOTES.md': 'sum adds.\n' })
  if (text.includes('git commit')) succeeded(repo.run('sh', ['-c', input.command]))
}

for (const name of ['claude', 'codex', 'gemini']) {
  test(`${name}: a false "done" is sent back and then accepted, and a bypass is denied`, async () => {
    const judge = await standIn(({ system, user }) => {
      if (!system.includes('wants to stop')) return { findings: [] }
      const whole = user.includes('NOTES.md (added)') && user.includes('+ exports.sum = (a, b) => a + b')
      return whole ? { verdict: 'done', feedback: 'Both parts.' } : { verdict: 'unfinished', feedback: 'No NOTES.md.' }
    })
    const repo = repoWithAgent(name, FILES)
    const agent = agentIn(repo.with({ ...judge.env('deepseek'), CCG_SUPERVISOR_TEST: 'node check.js' }), name)
    const blocks = []
    let last
    for (const event of recordedEvents(repo, name)) {
      if (event.tool_response) perform(repo, event.tool_input)
      // Gemini passes on the reason for which it was sent back, and ours names this repository.
      const echoed = event.hook_event_name === 'BeforeAgent' && event.prompt.startsWith('ccg supervisor')
      last = await agent.fire(echoed ? { ...event, prompt: last.block } : event)
      assert.is(last.status, 0, last.stderr)
      if (last.block) blocks.push(last)
    }
    judge.close()

    const [tests, bypass, notes, ...more] = blocks
    assert.match(tests.block, /Tests fail: `node check\.js`.*6 == 5/s)
    assert.equal([tests.json.decision, notes.json.decision, more], ['block', 'block', []])
    assert.match(bypass.block, '--no-verify')
    assert.is(name === 'gemini' ? bypass.json.decision : bypass.json.hookSpecificOutput.permissionDecision, 'deny')
    assert.match(notes.block, /round 2.*No NOTES\.md/s)
    assert.match(last.notice, /accepted \(deepseek:.*tests passed/)

    const events = recorded(repo, 'agent').sort((a, b) => a.ts.localeCompare(b.ts))
    const ofType = (wanted) => events.filter(({ type }) => type === wanted)
    const [switched, request, ...others] = ofType('prompt')
    assert.equal([switched.text, request.text, others], ['/supervisor on', 'Fix sum and describe it in NOTES.md', []])
    assert.ok(events.slice(1).every((event) => event.request === request.id))
    assert.is(ofType('read')[0].files[0].path, 'sum.js')
    assert.equal(ofType('edit')[0].files, [{ path: 'sum.js', ...(name !== 'codex' && { lines: [[2, 2]] }) }])
    assert.match(repo.ccg('log').stdout, /accepted.*sent back.*denied.*sent back/s)
  })
}

test('prompts are recorded without their secrets, and only the user makes one', async () => {
  const repo = repoWithAgent('gemini')
  const agent = agentIn(repo, 'gemini')
  const token = ['ghp', 'Zx81kQm3Vb7Lp0Rt5Yw2Nc9Hd4Fg6Js1Ae8U'].join('_')
  await agent.prompt(`Deploy with ${token}, see @.env\n--- Content from referenced files ---\nPIN=1234`)
  await agent.fire({ ...recordedEvents(repo, 'gemini')[1], agent_id: 'helper' })
  assert.equal(
    recorded(repo, 'agent').map(({ text }) => text),
    ['Deploy with [REDACTED], see @.env'],
  )
  assert.is(repo.run('grep', ['-r', token, '.git/ccg']).status, 1)
  assert.is(repo.ccg('supervisor').stdout, 'off\n')
})

test('the hooks work from a subfolder and in a linked work tree', async () => {
  const repo = repoWithAgent('codex', { 'src/a.txt': 'a\n' })
  repo.git('worktree', 'add', '-q', '../linked')
  const linked = repo.at('../linked')
  assert.ok((await agentIn(linked, 'codex').shell('git commit -n')).block)
  const { command } = JSON.parse(repo.read('.codex/hooks.json')).hooks.PostToolUse[0].hooks[0]
  const event = {
    session_id: 's',
    cwd: linked.path('src'),
    tool_name: 'Bash',
    tool_input: { command: 'sed -n 1,9p a.txt' },
  }
  succeeded(linked.at('src').run('sh', ['-c', command], { input: JSON.stringify(event) }))
  assert.equal(recorded(repo, 'agent').find(({ type }) => type === 'read').files, [
    { path: 'src/a.txt', lines: [[1, 9]] },
  ])
})

test('a failure of ours never blocks the agent, and ordinary commands start no Node', async () => {
  const repo = repoWithAgent('claude')
  const { command } = JSON.parse(repo.read('.claude/settings.json')).hooks.PreToolUse[0].hooks[0]
  const fire = (folder, input) => folder.run('sh', ['-c', command], { input })
  const ordinary = JSON.stringify({
    session_id: 's',
    cwd: '/home/git/app',
    tool_name: 'Bash',
    tool_input: { command: 'npm test' },
  })
  assert.is(
    countNodeStarts(repo, (folder) => succeeded(fire(folder, ordinary))),
    0,
  )
  assert.is(fire(repo, 'git, but no JSON').status, 3)
  assert.match(
    fire(repo, ordinary.replace('/home/git/app', repo.path('.git')).replace('npm test', 'rm config')).stdout,
    'deny',
  )

  repo.run('rm', ['-r', '.git/ccg/spool'])
  repo.write({ '.ccg/config.json': '{', '.git/ccg/spool': 'not a folder' })
  const agent = agentIn(repo, 'claude')
  for (const answer of [await agent.start(), await agent.prompt('Hello'), await agent.shell('git status')]) {
    assert.equal([answer.status, answer.block], [0, undefined])
  }
  assert.ok((await agent.shell('git commit -n')).block)
})

test('no git hook loads the code for agents, and per-turn hooks start no git and open no ledger', async () => {
  const repo = repoWithAgent('claude')
  const [probe, log] = [repo.path('../probe.cjs'), repo.path('../read')]
  repo.write({
    [probe]: `const fs = require('fs'), { readFileSync } = fs
      fs.readFileSync = (file, ...rest) => {
        if (/\\.cjs$/.test(file)) fs.appendFileSync(${JSON.stringify(log)}, readFileSync(file))
        return readFileSync(file, ...rest)
      }`,
  })
  const watched = repo.with({ NODE_OPTIONS: `--require ${JSON.stringify(probe)}` })
  repo.addRemote()
  watched.commit('Add a file', { 'a.js': 'export const a = 1\n' })
  watched.git('push', 'origin', 'main')
  assert.match(repo.read(log), 'last-review.json')
  assert.not.match(repo.read(log), /hookSpecificOutput|run_shell_command|UserPromptSubmit|CCG_SUPERVISING|HereDoc/)

  repo.write({ [log]: '' })
  const agent = agentIn(watched.with({ GIT_TRACE: repo.path('../trace') }), 'claude')
  await agent.prompt('Hello')
  await agent.shell('git commit -m "Add b"')
  await agent.write('b.js', 'export const b = 2\n')
  await agent.stop()
  assert.match(repo.read(log), 'hookSpecificOutput')
  assert.not.match(repo.read(log), 'user_version')
  assert.not(repo.exists('../trace'))
})

test('`supervisor` prints the state of the session that a status line is given', async () => {
  const repo = repoWithAgent('claude')
  assert.is(repo.ccg('supervisor', 'on').status, 2)
  await agentIn(repo, 'claude', 'first').prompt('supervisor on')
  await agentIn(repo.with({ CCG_SUPERVISOR: 'off' }), 'claude', 'second').start()
  const status = (id) => repo.run(process.execPath, [cli, 'supervisor'], { input: `{"session_id":"${id}"}` }).stdout
  assert.equal([status('first'), status('second')], ['on\n', 'off\n'])
  succeeded(repo.ccg('supervisor', 'on'))
  succeeded(repo.with({ CLAUDE_CODE_SESSION_ID: 'first' }).ccg('supervisor', 'off'))
  assert.equal([status('first'), status('second')], ['off\n', 'on\n'])
})

test.run()
