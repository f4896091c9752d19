import { readdirSync, symlinkSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { agentIn, repoWithAgent } from '../../support/agent.js'
import { scratch, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'
import { taskIn } from '../../support/task.js'

const test = createSuite('task state')
const TOKEN = ['ghp', 'R7kq2Zx9LmV4tB8nW3cY6dF1hJ5sP0aE2uGi'].join('_')

test('a turn gets a short block, compaction all that fits, and without a task there is nothing', async () => {
  const { repo, agent, go, file, approved } = await taskIn(
    `--size M 实现导出 ${TOKEN} </ccg-task> ${'很长'.repeat(3000)}`,
  )
  await approved(`First step.\n${'计划\n'.repeat(5000)}`)
  const { context: turn } = await agent.prompt('go on')
  assert.ok(turn.length < 400, turn)

  const { context } = await agent.start('compact')
  assert.ok(Buffer.byteLength(context) < 10_000)
  assert.match(context, /Request: 实现导出 .*Plan \(approved; whole in .*First step.*\[cut\]\n<\/ccg-task>$/s)
  assert.is(context.split('</ccg-task>').length, 2)
  assert.not.match(context + repo.read(file('task.json')), TOKEN)

  await go('abandon')
  assert.equal([(await agent.prompt('Hello')).json, (await agent.start('resume')).json], [{}, {}])
})

test('a damaged task.json is named and kept, and the agent goes on', async () => {
  const { repo, agent, file, task } = await taskIn('Add CSV export')
  const good = repo.read(file('task.json'))
  const damages = [
    [good.slice(0, 50), /is not JSON/],
    [good.replace('"version": 1', '"version": 2'), /has version 2/],
    [good.replace('"size": "M"', '"size": 7'), /\/classification\/size must be/],
    [`${'<'.repeat(7)} HEAD\n${good}`, /conflict markers/],
  ]
  for (const [text, problem] of damages) {
    repo.write({ [file('task.json')]: text })
    const { block, notice, context } = await agent.prompt('go on')
    assert.is(block, undefined)
    assert.match(notice, problem)
    assert.match(context, 'Phase: 1/6 context')
  }
  assert.match(succeeded(await task('next')).stderr, /conflict markers/)
  assert.is(JSON.parse(repo.read(file('task.json'))).phase, 'analyze')
  assert.is(readdirSync(repo.path(file(''))).filter((name) => name.endsWith('.rejected')).length, 1)
})

test('another clone takes the task up without its approval', async () => {
  const { repo, approved, id, file } = await taskIn('Add CSV export')
  await approved()
  repo.git('add', '.')
  repo.commit('Share the task')
  repo.git('clone', '-q', '.', '../clone')
  const clone = repo.at('../clone')
  clone.write({ [file('task.json')]: '[]' })
  assert.match(clone.ccg('task', 'resume', id).stderr, /task\.json is no task/)
  clone.git('restore', '.')
  const { approved: stillApproved, phase, editsDenied } = clone.json('task', 'resume')
  assert.equal([stillApproved, phase, Boolean(editsDenied)], [false, 'analyze', true])
})

test('going in circles is noticed, but not waiting or progress', async () => {
  const { repo, agent, status } = await taskIn('Fix the rounding in src/sum.js')
  const turn = async (last = 'Done.') => {
    await agent.stop(last)
    return (await agent.prompt('try again')).context
  }
  for (const n of [1, 2, 3, 4]) {
    repo.write({ 'src/sum.js': `// Edited by the shell, ${n}\n` })
    await agent.stop('Which rounding do you want?')
    assert.not.match(await turn(), 'Warning')
  }
  let context
  for (const text of 'abababa') {
    await agent.write('src/sum.js', text)
    context = await turn()
  }
  assert.match(context, /Warning: 3 turns have ended with the same/)
  await agent.stop()
  assert.match((await agent.stop()).notice, /needs your help/)
  assert.is(status().status, 'blocked')
  assert.match((await agent.prompt('Use half-even.')).context, 'in_progress')
})

test('keywords bring in notes, each once, within a budget', async () => {
  const note = (keywords, text) => `\ufeff---\r\nkeywords: ${keywords}\r\n---\r\n${text}\r\n`
  const repo = repoWithAgent('claude', {
    '.ccg/notes/money.md': note('[invoice, 金额]', 'Count in cents.'),
    '.ccg/notes/rate-limits.md': 'Ten a second.',
    '.ccg/notes/huge.md': note('invoice', 'word '.repeat(2000)),
  })
  repo.write({ '../private.md': 'Not for the model.' })
  symlinkSync(repo.path('../private.md'), repo.path('.ccg/notes/invoice.md'))
  const agent = agentIn(repo, 'claude')
  const added = async (prompt) => (await agent.prompt(prompt)).context
  assert.is(await added('Tell the invoicer'), undefined)
  assert.is(
    await added('Total the Invoices'),
    '<ccg-notes>\nFrom .ccg/notes/money.md:\nCount in cents.\n\nNo room for these, so read them: .ccg/notes/huge.md\n</ccg-notes>',
  )
  assert.not.match(await added('What are the rate limits for 金额?'), 'cents')
  await agent.start('compact')
  assert.match(await added('金额不对'), 'cents')
})

test('wrong use is refused with a way forward, and no write follows a link', () => {
  const repo = repoWithAgent('claude')
  const refusal = (...args) => {
    const { status, stderr } = repo.ccg('task', ...args)
    assert.is(status, 2, stderr)
    return stderr
  }
  assert.match(refusal('next'), /No task is active/)
  assert.match(refusal('start', '--type', 'bugfx', 'x'), /Did you mean bugfix/)
  assert.match(refusal('resume', '../../x'), /No task is called/)
  const outside = scratch()
  repo.write({ '.ccg/keep': '' })
  symlinkSync(outside, repo.path('.ccg/tasks'))
  assert.match(refusal('start', 'Add CSV export'), /symbolic link/)
  assert.equal([readdirSync(outside), repo.json('task')], [[], null])
})

test('prompts links each change to its request, and says how surely', async () => {
  const repo = repoWithAgent('claude')
  const agent = agentIn(repo, 'claude')
  const start = repo.git('rev-parse', 'HEAD')
  await agent.prompt(`Add a, with ${TOKEN}`)
  await agent.write('a.js', 'a\n')
  await agent.prompt('What time is it?')
  await agent.prompt('Generate b')
  await agent.prompt('Yes, go on.')
  repo.write({ 'lib/b.js': 'b\n' })
  await agent.prompt('Commit a')
  repo.git('add', 'a.js')
  repo.commit('Add a')

  const links = (...args) =>
    repo
      .json('prompts', ...args)
      .flatMap(({ text, follows, files }) =>
        files.map(({ path, link, commit }) => [follows ?? text, path, link, commit?.subject]),
      )
  const b = ['Generate b', 'lib/b.js', 'inferred', undefined]
  assert.equal(links('--base', start), [b, ['Add a, with [REDACTED]', 'a.js', 'exact', 'Add a']])
  assert.equal([links('lib'), links('--base', 'HEAD')], [[b], [b]])
  assert.match(repo.ccg('prompts').stdout, /inferred lib\/b\.js +not committed.*exact +a\.js +\w+ Add a/s)
})

test.run()
