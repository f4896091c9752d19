import { appendFileSync, symlinkSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { assertBlocked, recorded } from '../../support/guard.js'
import { assertGuarded, installLocal, plainRepo, snapshot, writeScripts } from '../../support/install.js'
import { FAULTY } from '../../support/samples.js'
import { guardedRepo, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('existing hooks')
const times = (output, word) => output.split(word).length - 1

test('an existing hook runs first, in its own place, and what it stages is reviewed', () => {
  const repo = plainRepo()
  repo.write({ '../leak': FAULTY })
  writeScripts(repo, { '.git/hooks/pre-commit': 'echo "I am $0"; false; cp ../leak a.js; git add a.js' })
  installLocal(repo)
  assert.match(assertBlocked(repo.tryCommit('Add', { 'a.js': '' })).output, /I am .*\.git\/hooks\/pre-commit\n/)
})

test('a failing hook stops the commit before the review, and one that is not executable is ignored', () => {
  const repo = plainRepo()
  writeScripts(repo, { '.git/hooks/pre-commit': 'echo no; exit 7' })
  repo.write({ '.git/hooks/commit-msg': 'exit 1' })
  installLocal(repo)
  const { status, output } = repo.tryCommit('Add', { a: 'a' })
  assert.equal([status, output], [1, 'no\n'])
  writeScripts(repo, { '.git/hooks/pre-commit': 'true' })
  repo.commit('Add')
})

// https://github.com/evilmartians/lefthook/issues/511
test('an existing pre-push and the guard each get the arguments and all of stdin', () => {
  const repo = plainRepo()
  const remote = repo.addRemote()
  repo.commit('Leak', { 'a.js': FAULTY })
  writeScripts(repo, { '.git/hooks/pre-push': '{ echo "$1 $2"; cat; } >../seen' })
  installLocal(repo)
  assert.is(repo.tryGit('push', 'origin', 'main').status, 1)
  const line = `refs/heads/main ${repo.git('rev-parse', 'HEAD')} refs/heads/main ${'0'.repeat(40)}`
  assert.is(repo.read('../seen'), `origin ${remote.root}\n${line}\n`)
  assert.is(remote.git('for-each-ref'), '')
})

test('hooks of other kinds keep running, in any language, also those of a repository that is pushed to', () => {
  const repo = plainRepo()
  const script = `#!${process.execPath}\nrequire('fs').appendFileSync(process.argv[2], 'Signed\\n')`
  repo.write({ '.git/hooks/commit-msg': script }, { mode: 0o755 })
  writeScripts(repo, {
    '.git/hooks/post-rewrite': 'echo "$1 $(wc -w)"',
    '.git/hooks/post-index-change': 'echo indexed',
    '.git/hooks/pre-receive': 'read -r old new ref; echo "refused $ref"; exit 1',
  })
  installLocal(repo)
  const { output } = repo.commit('Add', { a: 'a' }, '--amend')
  assert.match(output, /indexed.*amend +2/s)
  assert.match(repo.git('log', '-1', '--format=%B'), /Signed/)
  assert.match(plainRepo().tryGit('push', repo.root, 'main:new').stderr, /refused refs\/heads\/new/)
})

test('a failing post-merge hook does not keep the merge from being recorded', () => {
  const repo = guardedRepo()
  writeScripts(repo, { '.git/hooks/post-merge': 'exit 1' })
  repo.write({ '.git/ccg/runtime/hooks/post-merge': 'echo "ours got $1"' })
  repo.git('checkout', '-qb', 'other')
  repo.commit('Add', { a: 'a' })
  repo.git('checkout', '-q', 'main')
  assert.match(succeeded(repo.tryGit('merge', 'other')).output, /ours got 0/)
})

test('a hook put into .git/hooks after install runs with the very next command', () => {
  const repo = guardedRepo()
  writeScripts(repo, { '.git/hooks/commit-msg': 'echo late; exit 1', '.git/hooks/pre-commit': 'echo early' })
  const { status, output } = repo.tryGit('commit', '--allow-empty', '-m', 'Empty')
  assert.is(status, 1)
  assert.match(output, /early.*late/s)
})

test('a hook written over ours, linked in or appended to ours runs, and the guard stays on', () => {
  const repo = guardedRepo()
  const folder = repo.git('rev-parse', '--git-path', 'hooks')
  writeScripts(repo, { '.git/hooks/pre-commit': 'echo first', [`${folder}/pre-commit`]: 'echo second' })
  assert.match(assertGuarded(repo).output, /first\nsecond\n/)

  writeScripts(repo, { 'check.sh': 'echo stale' })
  symlinkSync(repo.path('check.sh'), `${folder}/commit-msg`)
  appendFileSync(`${folder}/prepare-commit-msg`, 'echo appended\n')
  repo.stage({ a: 'a' })
  writeScripts(repo, { 'check.sh': 'echo linked' })
  assert.match(repo.commit('Add').output, /appended\nlinked\n/)

  succeeded(repo.ccg('uninstall'))
  assert.match(repo.read('.git/hooks/pre-commit'), /first/)
  assert.match(repo.read('.git/hooks/pre-commit.adopted'), /second/)
  assert.match(repo.commit('Add', { b: 'b' }).output, /appended\nlinked\n/)
})

// https://github.com/evilmartians/lefthook/issues/1248
test('a global hooksPath keeps running, and nothing outside the repository is written', () => {
  const repo = plainRepo()
  writeScripts(repo, { [`${repo.env.HOME}/hooks/pre-commit`]: 'echo global', '.git/hooks/pre-commit': 'echo hidden' })
  repo.git('config', '--global', 'core.hooksPath', '~/hooks')
  const home = snapshot(repo.env.HOME)
  installLocal(repo)
  assert.equal(snapshot(repo.env.HOME), home)
  const { output } = assertGuarded(repo)
  assert.match(output, /global/)
  assert.not.match(output, /hidden/)
})

// https://github.com/pre-commit/pre-commit/issues/663
test('a hooksPath set after install does not hide the guard, and each worktree runs its own tracked hooks', () => {
  const repo = guardedRepo()
  writeScripts(repo, { '.githooks/pre-commit': 'echo tracked' })
  repo.git('add', '.githooks')
  repo.commit('Add hooks')
  repo.git('config', 'core.hooksPath', '.githooks')
  assert.match(assertGuarded(repo).output, /tracked/)
  repo.git('worktree', 'add', '-q', '../linked')
  writeScripts(repo, { '../linked/.githooks/pre-commit': 'echo theirs' })
  assert.match(assertGuarded(repo.at('../linked')).output, /theirs/)
  assert.is(repo.git('status', '--short'), '')
})

test("a hook that calls git's hooks folder does not loop", () => {
  const repo = guardedRepo()
  const callBack = 'echo mine; PATH=/opt:$PATH:/srv "$(git rev-parse --git-path hooks)/pre-commit"'
  writeScripts(repo, { '.git/hooks/pre-commit': callBack })
  const { output } = assertGuarded(repo)
  assert.equal([times(output, 'mine'), times(output, 'Commit blocked')], [1, 1])
})

test('a commit that a hook makes in another repository is guarded there', () => {
  const [repo, other] = [guardedRepo(), guardedRepo()]
  other.stage({ 'a.js': FAULTY })
  writeScripts(repo, { '.git/hooks/pre-commit': `unset GIT_INDEX_FILE; git -C '${other.root}' commit -m Inner` })
  assertBlocked(repo.tryCommit('Add', { a: 'a' }))
})

test("HUSKY=0 skips the guard, on the record, and leaves hooks that are not husky's running", () => {
  const repo = guardedRepo()
  writeScripts(repo, { '.git/hooks/pre-commit': 'echo mine' })
  assert.match(repo.with({ HUSKY: '0' }).commit('Leak', { 'a.js': FAULTY }).output, /mine/)
  assert.match(JSON.stringify(recorded(repo, 'bypass')), /skipped/)
})

test.run()
