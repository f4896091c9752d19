import * as assert from 'uvu/assert'
import { assertBlocked, countNodeStarts, recorded } from '../support/guard.js'
import { FAULTY } from '../support/samples.js'
import { guardedRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('commits during merges and replays')
const LEFT_OVER = /Commit blocked/

/** `topic` has a secret of its own and an edit that conflicts with main's. */
function diverged() {
  const repo = guardedRepo({ files: { 'a.js': 'let a = 0\n' } })
  repo.git('switch', '-qc', 'topic')
  repo.commit('Theirs', { 'a.js': 'let a = one()\n', 'old.js': FAULTY }, '--no-verify')
  repo.git('switch', '-q', 'main')
  repo.commit('Ours', { 'a.js': 'let a = two()\n' })
  return repo
}

// https://github.com/typicode/husky/issues/751 and https://github.com/lint-staged/lint-staged/issues/1713
test("a merge commit's review covers only the resolution, and it stays a merge", () => {
  const repo = diverged()
  assert.is(repo.tryGit('merge', 'topic').status, 1)
  assertBlocked(repo.ccg('commit', 'Merge'), /unresolved in a\.js/)
  assertBlocked(repo.tryGit('commit', '-am', 'Merge'), /a\.js:1 +.*marker/i)
  assertBlocked(repo.tryCommit('Merge', { 'a.js': FAULTY }), LEFT_OVER)
  repo.commit('Merge', { 'a.js': 'let a = one() + two()\n' })
  const { source, files } = recorded(repo, 'review').at(-1)
  assert.equal([source, files.map(({ path }) => path)], ['resolution', ['a.js']])
  assert.is(repo.git('log', '-1', '--format=%p').split(' ').length, 2)
})

test('a conflicted cherry-pick is judged on its resolution alone', () => {
  const repo = diverged().with({ GIT_EDITOR: 'true' })
  assert.is(repo.tryGit('cherry-pick', 'topic').status, 1)
  repo.git('add', 'a.js')
  assert.match(repo.tryGit('cherry-pick', '--continue').output, LEFT_OVER)
  repo.stage({ 'a.js': 'let a = one()\n' })
  repo.git('cherry-pick', '--continue')
  assert.is(repo.git('log', '-1', '--format=%s'), 'Theirs')
})

test('a conflicted revert may bring back what was there', () => {
  const repo = diverged().with({ GIT_EDITOR: 'true' })
  repo.git('switch', '-q', 'topic')
  repo.commit('Remove', { 'a.js': 'let a = 3\n', 'old.js': null })
  repo.commit('Edit', { 'a.js': 'let a = four()\n' })
  assert.is(repo.tryGit('revert', 'HEAD~').status, 1)
  repo.stage({ 'a.js': 'let a = one()\n' })
  repo.git('revert', '--continue')
  assert.is(repo.read('old.js'), FAULTY)
})

test('clean rebases, cherry-picks and reverts are never blocked and start no Node', () => {
  const repo = guardedRepo()
  repo.git('switch', '-qc', 'topic')
  for (const name of ['a.js', 'b.js']) repo.commit(`Add ${name}`, { [name]: FAULTY }, '--no-verify')
  repo.git('switch', '-q', 'main')
  repo.commit('Other', { 'c.js': 'let c\n' })
  const starts = countNodeStarts(repo.with({ CCG_GATE_STRICT: '1' }), (probed) => {
    probed.git('rebase', 'main', 'topic')
    probed.git('revert', '--no-edit', 'HEAD')
    probed.git('switch', '-q', 'main')
    probed.git('cherry-pick', 'topic~1')
  })
  assert.is(starts, 0)
  assert.is(recorded(repo, 'bypass').length, 2)
})

// https://github.com/typicode/husky/issues/447
test('an interactive rebase rewords and squashes commits that the gate would refuse', () => {
  const repo = guardedRepo()
  for (const name of ['a.js', 'b.js', 'c.js']) repo.commit(`Add ${name}`, { [name]: FAULTY }, '--no-verify')
  const editors = {
    GIT_SEQUENCE_EDITOR: 'sed -i -e 1s/pick/reword/ -e 3s/pick/squash/',
    GIT_EDITOR: 'sed -i s/^Add/New/',
  }
  succeeded(repo.with({ ...editors, CCG_GATE_STRICT: '1' }).tryGit('rebase', '-i', 'HEAD~3'))
  assert.is(repo.git('log', '--format=%s'), 'New b.js\nNew a.js\nInitial commit')
})

test.run()
