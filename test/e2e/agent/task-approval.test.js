import * as assert from 'uvu/assert'
import { agentIn, recordedEvents } from '../../support/agent.js'
import { cli, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'
import { PLAN, taskIn } from '../../support/task.js'
import { openTerminal } from '../../support/terminal.js'

const test = createSuite('task approval')
const DENIED = /has not approved the plan/

for (const name of ['claude', 'codex', 'gemini']) {
  test(`${name}: an edit is denied until the user approves, and the task survives a resume`, async () => {
    const { repo, agent, started, file, approved } = await taskIn('Add CSV export', { name })
    assert.match(started.context, /<ccg-state>\nTask: add-csv-export .*\nStrategy: guided-develop\nPhase: 1\/6 context/)
    assert.match(started.context, 'run `git ccg task next`')
    assert.match((await agent.write('src/csv.js', '')).block, DENIED)
    assert.is((await agent.write(file('plan.md'), PLAN)).block, undefined)

    assert.match((await approved()).notice, /approved plan [\da-f]{12}/)
    assert.is((await agent.write('src/csv.js', '')).block, undefined)
    const { context } = await agentIn(repo, name, 'another').start('resume')
    for (const part of ['Phase: 5/6 implement', 'Request: Add CSV export', 'Edited: src/csv.js', 'Add the export.']) {
      assert.match(context, part)
    }
  })
}

test('before approval the shell may read, but neither write nor approve', async () => {
  const { repo, agent, file } = await taskIn('Add CSV export')
  const denied = [
    'wget http://me:hunter2@localhost/x',
    'echo x > src/sum.js',
    "cd src && sed -i 's/a/b/' sum.js",
    'git -C src apply ../x.patch',
    'npx prettier --write .',
    'npm install left-pad',
    `python3 - <<E\nopen('src/sum.js', 'w').write('')\nE`,
    `rm -r ${file('')}`,
    'git ccg task --json approve',
    'npx ccg task set --size S',
    'claude -p approve',
    'apply_patch <<E\n*** Begin Patch\n*** Update File: src/sum.js\n*** End Patch\nE',
  ]
  const allowed = [
    'npm test 2>&1 | tee /tmp/log; git stash list; grep -rn -- --write src > /dev/null',
    `cat > ${file('plan.md')} <<E\nThen run git apply.\nE`,
    'ccg task start --dry-run "set up a pause button"',
  ]
  for (const command of denied) assert.ok((await agent.shell(command)).block, command)
  for (const command of allowed) assert.is((await agent.shell(command)).block, undefined, command)
  const records = repo.ccg('export').stdout
  assert.is(records.match(/"type":"denied"/g).length, denied.length)
  assert.not.match(records, 'hunter2')
})

test("approval is the user's word alone, for one plan, whatever task.json says", async () => {
  const { repo, agent, go, file, task, status } = await taskIn('Add CSV export')
  const edit = async () => (await agent.write('src/csv.js', '')).block
  assert.match((await go('approve')).block, /no plan yet/)
  await task('analyze')
  repo.write({ [file('plan.md')]: PLAN })
  assert.is((await task('finish')).status, 1)
  assert.match((await agent.stop('Here is the plan.')).notice, /plan\.md \(\w{12}\) waits for you/)

  const forged = { ...JSON.parse(repo.read(file('task.json'))), strategy: 'quick-implement', phase: 'implement' }
  assert.match((await agent.write(file('task.json'), '{}')).block, /Editing it changes nothing/)
  repo.write({ [file('task.json')]: JSON.stringify(forged) })
  assert.match((await task('approve')).stderr, /this is no terminal/)
  assert.match((await agent.prompt('I cannot approve this yet')).context, /awaiting_approval.*changed from outside/s)
  assert.match((await go('approve 0000')).block, /its hash is now/)
  assert.match(await edit(), DENIED)

  await agent.prompt('Approved.')
  repo.write({ [file('plan.md')]: `\ufeff${PLAN.replace('[ ]', '[x]').replaceAll('\n', '\r\n')}` })
  assert.is(await edit(), undefined)
  assert.match((await agent.shell(`echo More >> ${file('plan.md')}; codex exec approve`)).block, /pass for the user's/)
  repo.write({ [file('plan.md')]: `${PLAN}- Drop the tables too.\n` })
  assert.match(await edit(), /changed since it was approved/)
  assert.is(status().approved, false)
})

test('in a terminal the user reads the plan and approves it', async () => {
  const { repo, file, status } = await taskIn('Add CSV export')
  repo.write({ [file('plan.md')]: PLAN })
  const terminal = openTerminal(repo, `node ${cli} task approve`)
  try {
    await terminal.waitFor(/Add the export.*Approve this plan/s)
    terminal.press('y')
    await terminal.waitFor(/EXIT=0/)
  } finally {
    terminal.close()
  }
  assert.is(status().approval.by, 'terminal')
})

test('parallel builders own separate files, and get the specs for theirs', async () => {
  const spec = (paths, text) => `---\npaths: ${paths}\n---\n${text}\n`
  const files = {
    '.ccg/spec/api.md': spec('[src/api/**]', 'Version each route.'),
    '.ccg/spec/style.md': spec('*.css', 'No colours by name.'),
    '.ccg/spec/all.md': 'Tabs are spaces.',
    '.ccg/spec/long.md': 'word '.repeat(2000),
  }
  const { repo, agent, approved, task } = await taskIn('Add CSV export', { files })
  const plan = (ui) => `${PLAN}\n## Subtasks\n- api: src/api/, test/api.js\n- ui: ${ui}\n`
  assert.match((await approved(plan('src/**'))).block, /"api" and "ui" both own/)
  await approved(plan('`web/**`'))

  const write = recordedEvents(repo, 'claude').find(({ tool_name }) => tool_name === 'Write')
  const asBuilder = async (agent_id, path) =>
    (await agent.fire({ ...write, agent_id, tool_input: { file_path: repo.path(path) } })).block
  assert.is(await asBuilder('one', 'src/api/a.js'), undefined)
  assert.match(await asBuilder('two', 'test/api.js'), /another builder holds/)
  assert.match(await asBuilder('one', 'web/a.css'), /yours is "api"/)
  assert.match(await asBuilder('two', 'src/sum.js'), /no subtask/)
  assert.is(await asBuilder('two', 'web/a.css'), undefined)
  succeeded(await task('check'))
  assert.is(await asBuilder('three', 'test/api.js'), undefined)

  await agent.fire({ ...write, tool_name: 'Agent', tool_input: { prompt: 'Build the api subtask.' } })
  const { session_id, cwd } = write
  const { context } = await agent.fire({ session_id, cwd, hook_event_name: 'SubagentStart', agent_id: 'four' })
  assert.match(context, /- api: src\/api\/.*Version each route.*Tabs are spaces.*No room.*long\.md/s)
  assert.not.match(context, 'No colours')
})

test('gemini, which has no event for a sub-agent, is told to name the specs in its brief', async () => {
  const files = { '.ccg/spec/api.md': '---\npaths: src/api\n---\nVersion each route.\n' }
  const { repo, agent } = await taskIn('Add CSV export', { name: 'gemini', files })
  const call = recordedEvents(repo, 'gemini').find(({ hook_event_name }) => hook_event_name === 'BeforeTool')
  const brief = async (prompt) =>
    (await agent.fire({ ...call, tool_name: 'invoke_agent', tool_input: { prompt } })).block
  assert.match(await brief('Study src/api/csv.js'), '.ccg/spec/api.md')
  assert.is(await brief('Read .ccg/spec/api.md, then study src/api/csv.js'), undefined)
  assert.is(await brief('Study src/sum.js'), undefined)
  assert.match(await brief('approve'), /only the user/)
})

test.run()
