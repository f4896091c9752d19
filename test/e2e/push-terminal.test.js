import stringWidth from 'fast-string-width'
import * as assert from 'uvu/assert'
import { recorded } from '../support/guard.js'
import { publishedRepo } from '../support/push.js'
import { FAULTY } from '../support/samples.js'
import { cli, commitUnguarded, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'
import { openTerminal } from '../support/terminal.js'

const test = createSuite('push on a terminal')

async function inTerminal(repo, commandLine, use) {
  const terminal = openTerminal(repo.with({ GIT_PAGER: 'cat' }), commandLine, { rows: 120 })
  try {
    await use(terminal)
  } finally {
    terminal.close()
  }
}

test('short of READY it asks, shows the diff and the log, and pushes on request', async () => {
  const { repo, remote } = publishedRepo()
  commitUnguarded(repo, 'WIP: totals\n\nThe body of the message.', { 'total.js': 'const total = 42\n' })
  commitUnguarded(repo, 'Drop the totals', { 'total.js': null })
  await inTerminal(repo, 'git push', async ({ waitFor, press }) => {
    await waitFor(/CAUTION.*View log/s)
    press('Down', 'Down', 'Enter')
    await waitFor(/\+const total = 42.*View log/s)
    press('Up', 'Enter')
    await waitFor(/· log.*The body of the message.*View log/s)
    press('Enter')
    await waitFor(/EXIT=0/)
  })
  assert.is(remote.git('rev-list', '--count', 'main'), '3')
  assert.is(recorded(repo, 'push')[0].decision, 'confirmed')
})

test('with a secret, Enter and Ctrl-C both cancel', async () => {
  const { repo, remote } = publishedRepo()
  commitUnguarded(repo, 'Leak', { 'leak.js': FAULTY })
  for (const key of ['Enter', 'C-c']) {
    await inTerminal(repo, 'git push', async ({ waitFor, press }) => {
      await waitFor(/Push anyway/)
      press(key)
      await waitFor(/Push cancelled.*dismiss.*EXIT=1/s)
    })
  }
  assert.is(remote.git('rev-list', '--count', 'main'), '1')
})

test('ccg push asks once, and a READY push not at all', async () => {
  const { repo, remote } = publishedRepo()
  commitUnguarded(repo, 'WIP', { 'page.md': 'x\n' })
  await inTerminal(repo, `node ${cli} push`, async ({ waitFor, press }) => {
    await waitFor(/View log/)
    press('Enter')
    assert.is((await waitFor(/EXIT=0/)).match(/CAUTION/g).length, 1)
  })
  commitUnguarded(repo, 'Finish the page', { 'page.md': 'y\n' })
  await inTerminal(repo, 'git push', ({ waitFor }) => waitFor(/READY.*EXIT=0/s))
  assert.is(remote.git('rev-list', '--count', 'main'), '3')
})

test('the frame holds at any width, with wide characters, and no escape gets through', () => {
  const { repo } = publishedRepo()
  repo.git('checkout', '-qb', '機能/とても長い名前のログイン画面ブランチ')
  const files = { 'auth/登录页面的组件和它的很长很长的名字.js': FAULTY }
  commitUnguarded(repo, 'feat: \x1b[2Jログイン画面を追加する 🎉 そして長い説明がここに続きます', files)
  for (const columns of [20, 41, 62, 80]) {
    const { stdout } = repo.with({ COLUMNS: `${columns}`, FORCE_COLOR: '1', NO_COLOR: '1' }).ccg('push', '--dry-run')
    const framed = stdout.split('\n').filter((line) => /^[╭│├╰]/.test(line))
    assert.equal([...new Set(framed.map((line) => stringWidth(line)))], [columns], stdout)
    assert.ok(Math.max(...stdout.split('\n').map((line) => stringWidth(line))) <= columns, stdout)
    assert.not.match(stdout, '\x1b')
  }
  assert.match(succeeded(repo.with({ FORCE_COLOR: '1' }).ccg('push', '-n', 'origin', 'main:other')).stdout, '\x1b[32m')
})

test.run()
