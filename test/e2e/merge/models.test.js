import * as assert from 'uvu/assert'
import { beforeNode, bytesOf, diverged, MARKERS, OPEN, SAFE, together, unmergedPaths } from '../../support/conflicts.js'
import { recorded } from '../../support/guard.js'
import { commitUnguarded, succeeded } from '../../support/sandbox.js'
import { serve, standIn } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('merge models')
const BOTH = "export const mode = 'fast' || 'careful'\n"
const answer = (text) => ({ resolutions: [{ id: 1, text, reason: 'keeps both' }] })
const merge = (repo, env) => repo.with({ CCG_NO_CACHE: '1', ...env }).start('git', ['merge', '--no-edit', 'topic'])

test('a model sees what the rules left, with its context, and its answer is held', async () => {
  const server = await standIn(answer(BOTH.trim()))
  const repo = diverged({ 'a.js': together(SAFE, OPEN) })
  const { status, stderr } = await merge(repo, server.env('deepseek'))
  assert.is(status, 1)
  assert.match(stderr, /held a\.js · 1 resolved, 1 held · proposed by a model\n.*line 7 before you add it/)
  assert.equal(unmergedPaths(repo), ['a.js'])
  assert.ok(repo.read('a.js').endsWith(`gap15 = 5\n${BOTH}`))
  const [{ user }] = server.requests
  for (const part of [...Object.values(OPEN), 'gap15', 'Our change', 'Their change']) assert.match(user, part.trim())
  assert.not.match(user, 'Conflict id 2')
  succeeded(repo.ccg('resolve', '--accept'))
  assert.is(recorded(repo, 'resolution')[0].decision, 'accepted')
})

test('an answer with its id as text and no reason needs no repair', async () => {
  const server = await standIn({ resolutions: [{ id: '1', text: BOTH, reason: null }] })
  const repo = diverged({ 'a.js': OPEN })
  await merge(repo, server.env('deepseek'))
  assert.equal([repo.read('a.js'), server.requests.length], [BOTH, 1])
})

test('providers are asked in order, each after the last declined or failed', async () => {
  const replies = {
    bailian: answer(null),
    claude: serve.status(400),
    codex: serve.stall(),
    gemini: answer(BOTH),
    kimi: answer(BOTH),
  }
  const server = await standIn(({ provider }) => replies[provider], { latency: 200 })
  const repo = diverged({ 'a.js': OPEN })
  const stored = Object.entries(server.reach('kimi', 'gemini', 'codex', 'claude', 'bailian'))
  repo.write({ '../home/.config/ccg/config': stored.map((entry) => `${entry.join('=')}\n`).join('') })
  const { stderr } = await merge(repo)
  const asked = server.requests.map(({ provider }) => provider)
  assert.equal([...asked.slice(0, 2), ...asked.slice(2).sort()], ['bailian', 'claude', 'codex', 'gemini'])
  assert.match(stderr, /bailian\S* declined 1 conflict/)
  assert.match(recorded(repo, 'resolution')[0].conflicts[0].reason, /^by gemini/)
  server.close()
})

test('an answer that fails the checks, or comes too late, leaves the markers', async () => {
  const repo = diverged({ 'a.js': OPEN })
  const refused = [
    "export const mode = ('fast' || 'careful'\n",
    `\`\`\`js\n${BOTH}\`\`\`\n`,
    BOTH.replace('\n', " || '[REDACTED]'\n"),
  ]
  for (const reply of [...refused.map(answer), serve.stall()]) {
    const server = await standIn([reply])
    const { stderr } = await merge(repo, { ...server.env('deepseek'), CCG_DEADLINE: reply.resolutions ? '60' : '1' })
    assert.match(stderr, reply.resolutions ? /an answer was refused/ : /timed out/)
    assert.match(repo.read('a.js'), /^<{7} HEAD\n.*'fast'\n={7}\n.*'careful'\n>{7} topic\n$/)
    repo.git('merge', '--abort')
    server.close()
  }
})

test('a driver killed while it waits for a model leaves the markers', async () => {
  const repo = diverged({ 'a.js': together(SAFE, OPEN) })
  const server = await standIn(() => {
    process.kill(Number(repo.read('../pid')), 'SIGKILL')
    return answer(BOTH)
  })
  beforeNode(repo, 'echo $$ >../pid')
  assert.is((await merge(repo, server.env('deepseek'))).status, 1)
  assert.is(repo.read('a.js').match(/^<{7} HEAD$/gm).length, 2)
})

test('no model and no record sees a secret, a lock file or a file of credentials', async () => {
  const secret = ['ghp', 'Zq81LmXw0pRt5VbN7cYh3KdJ9sGf2AeU6iOo'].join('_')
  const line = (name) => `export const ${name} = '${secret}'\n`
  const nearby = Object.fromEntries(Object.entries(OPEN).map(([side, text]) => [side, line('token') + text]))
  const server = await standIn(answer(BOTH))
  const repo = diverged({
    'inside.js': { ...OPEN, theirs: line('mode') },
    'nearby.js': nearby,
    'yarn.lock': OPEN,
    '.env': OPEN,
  })
  const { output } = await merge(repo, server.env('deepseek'))
  assert.is(server.requests.length, 1)
  assert.match(server.requests[0].user, "token = '[REDACTED]'")
  assert.is(repo.read('nearby.js'), line('token') + BOTH)
  const shown = repo.ccg('resolve', '--list').output + repo.ccg('export').stdout
  for (const text of [server.requests[0].text, output, shown, bytesOf(repo, '.git/ccg/ledger.db').toString()]) {
    assert.not.match(text, secret)
  }
})

test('read-only callers, ambient keys and CCG_MERGE_NO_AI reach no model', async () => {
  const server = await standIn(answer(BOTH))
  const repo = diverged({ 'a.js': OPEN })
  const chosen = repo.with(server.env('deepseek'))
  assert.is((await chosen.start('git', ['merge-tree', '--write-tree', 'main', 'topic'])).status, 1)
  await merge(repo, server.reach('deepseek'))
  repo.git('merge', '--abort')
  await merge(chosen, { CCG_MERGE_NO_AI: '1' })
  await chosen.start('git', ['checkout', '--merge', 'a.js'])
  assert.match(repo.read('a.js'), MARKERS)
  commitUnguarded(repo, 'Merge', { 'a.js': BOTH })
  assert.match((await chosen.start('git', ['show', '--remerge-diff'])).stdout, '<<<<<<<')
  assert.equal(server.requests, [])
})

test.run()
