import { readdirSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { CLEAN, diverged, MARKERS, OPEN, SAFE, unmergedPaths } from '../../support/conflicts.js'
import { recorded } from '../../support/guard.js'
import { commitUnguarded, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('merge and ship')
const backups = (repo) => repo.git('branch', '--list', '--format=%(refname:short)', 'ccg-backup/*')
const branch = (repo) => repo.git('branch', '--show-current')
const policy = (values) => `${JSON.stringify({ policy: values })}\n`

function onTopic(files, options) {
  const repo = diverged(files, options)
  repo.git('switch', '-q', 'topic')
  return repo
}

function refused(result, status, pattern) {
  assert.is(result.status, status, result.output)
  assert.match(result.stderr, pattern)
}

test('merge resolves file by file, commits, and runs the post-merge hook, with no install', () => {
  const repo = onTopic({ 'a.js': SAFE, 'src/b.js': SAFE, 'c.txt': CLEAN }, { guarded: false })
  repo.write({ '.git/hooks/post-merge': '#!/bin/sh\necho "$1" >../hooked\n' }, { mode: 0o755 })
  const { stderr, stdout } = succeeded(repo.at('src').ccg('merge', 'main'))
  assert.match(stderr, /\[1\/2\] a\.js resolved.*\n\[2\/2\] src\/b\.js resolved/)
  assert.match(stdout, 'Merged topic into main')
  assert.equal([branch(repo), backups(repo), repo.read('../hooked')], ['main', '', '0\n'])
  assert.is(repo.git('log', '-1', '--format=%B'), "Merge branch 'topic'")
  assert.is(repo.git('rev-parse', 'HEAD^2'), repo.git('rev-parse', 'topic'))
  assert.equal(
    recorded(repo, 'merge').map(({ resolved }) => resolved.length),
    [2],
  )
})

test('merge from a folder that only the branch has leaves the shell in that folder', () => {
  const repo = onTopic({ 'c.txt': CLEAN })
  repo.commit('Add', { 'new/a.txt': 'a\n' })
  assert.match(succeeded(repo.at('new').run('sh', ['-c', 'git ccg merge main && ls'])).stdout, /^a\.txt$/m)
})

test('an abandoned attempt has no say in the next one', () => {
  const repo = diverged({ 'a.js': SAFE })
  repo.with({ CCG_MERGE_AUTO: 'hold' }).tryGit('merge', 'topic')
  repo.git('merge', '--abort')
  repo.git('switch', '-q', 'topic')
  assert.is(repo.json('merge', 'main').state, 'merged')
})

test('merge stops with the next steps and a backup', () => {
  const repo = onTopic({
    'a.js': SAFE,
    'b.js': OPEN,
    'gone.txt': { base: 'x\n', ours: null, theirs: 'y\n' },
    'go.sum': OPEN,
  })
  const before = repo.git('rev-parse', 'main')
  const { status, output } = repo.ccg('merge', 'main')
  assert.is(status, 1)
  for (const text of ['deleted by us, modified by them', 'go mod tidy', 'ccg resolve', 'git merge --abort'])
    assert.match(output, text)
  assert.equal(unmergedPaths(repo), ['b.js', 'go.sum', 'gone.txt'])
  assert.match(backups(repo), /^ccg-backup\/main-\d{14}-\d+-[0-9a-f]{4}$/)
  assert.is(repo.git('rev-parse', backups(repo)), before)
  refused(repo.ccg('merge', 'topic'), 1, 'A merge is under way')
})

test('merge refuses what it cannot do safely, and changes nothing', () => {
  const repo = onTopic({ 'a.txt': CLEAN, 'ours.txt': { ours: 'tracked\n' } }, { guarded: false })
  refused(repo.ccg('merge', 'mian'), 2, 'Did you mean main?')
  refused(repo.ccg('merge', 'topic'), 2, 'You are on topic already')
  repo.write({ 'a.txt': 'edited\n' })
  refused(repo.ccg('merge', 'main'), 1, 'uncommitted changes')
  repo.git('checkout', '-q', '--force', '--detach')
  refused(repo.ccg('merge', 'main'), 1, 'HEAD is detached')
  repo.git('switch', '-q', 'topic')
  repo.write({ 'ours.txt': 'untracked\n' })
  refused(repo.ccg('merge', 'main'), 3, 'ours.txt')
  repo.git('worktree', 'add', '-q', '../other', 'main')
  refused(repo.ccg('merge', 'main'), 1, 'main is checked out in')
  assert.equal([branch(repo), backups(repo), repo.read('ours.txt')], ['topic', '', 'untracked\n'])
})

test('merge fetches, catches up with the remote, and refuses one that has diverged', () => {
  const repo = onTopic({ 'a.txt': CLEAN }, { guarded: false })
  const remote = repo.addRemote()
  repo.git('push', '-q', '-u', 'origin', 'main')
  repo.git('clone', '-q', remote.root, '../other')
  const other = repo.at('../other')
  const pushElsewhere = (name) => {
    other.commit('Elsewhere', { [name]: 'x\n' })
    other.git('push', '-q')
  }
  pushElsewhere('first.txt')
  succeeded(repo.with({ CCG_MERGE_KEEP_BACKUP: '1' }).ccg('merge', 'main'))
  assert.ok(repo.exists('first.txt') && backups(repo))
  pushElsewhere('second.txt')
  repo.git('switch', '-q', 'topic')
  assert.is(repo.with({ CCG_MERGE_NO_FETCH: '1' }).json('merge', 'main').state, 'up-to-date')
  refused(repo.ccg('merge', 'main'), 1, 'main and origin/main have diverged')
  repo.git('remote', 'set-url', 'origin', repo.path('../nowhere'))
  refused(repo.ccg('merge', 'main'), 3, 'CCG_MERGE_NO_FETCH')
})

test('a dry run reports each file and leaves no trace', () => {
  const repo = onTopic({ 'a.js': SAFE, 'b.js': OPEN })
  const isNotBytecode = (path) => !path.startsWith('.git/ccg/runtime/bytecode')
  const state = () => [
    readdirSync(repo.root, { recursive: true }).filter(isNotBytecode).sort(),
    repo.git('reflog', '--all'),
  ]
  repo.write({ 'b.js': OPEN.ours })
  const before = state()
  const states = ({ files }) => files.map(({ state }) => state)
  assert.equal(states(repo.json('ship', '--dry-run')), ['resolved'])
  repo.write({ 'b.js': OPEN.theirs })
  assert.equal(states(repo.with({ CCG_MERGE_DRY_RUN: '1' }).json('merge', 'main')), ['resolved', 'open'])
  assert.equal(state(), before)
})

test('past CCG_MERGE_MAX_CONFLICTS the files are left as git marked them', () => {
  const repo = onTopic({ 'a.js': SAFE, 'b.js': SAFE })
  assert.match(repo.with({ CCG_MERGE_MAX_CONFLICTS: '1' }).json('merge', 'main').reason, 'CCG_MERGE_MAX_CONFLICTS')
  assert.match(repo.read('a.js'), MARKERS)
})

test("the target's policy holds for a branch that lacks it", () => {
  const repo = onTopic(
    { 'a.js': SAFE, '.ccg/config.json': { ours: policy({ CCG_MERGE_AUTO: 'hold' }) } },
    { guarded: false },
  )
  assert.is(repo.json('merge', 'main').files[0].state, 'held')
})

test('held results are accepted only on opting in, and only when the verify command passes', () => {
  const shared = {
    '.ccg/config.json': policy({ CCG_MERGE_AUTO: 'hold', CCG_MERGE_VERIFY: 'grep -q "= 2" a.js && test -e ../pass' }),
  }
  const repo = onTopic({ 'a.js': SAFE }, { shared })
  const optedIn = repo.with({ CCG_MERGE_ACCEPT_VERIFIED: '1' })
  assert.match(optedIn.json('merge', 'main').reason, 'the verify command failed (exit 1)')
  repo.write({ '../pass': '' })
  assert.is(repo.ccg('resolve').status, 1)
  const slow = optedIn.with({ CCG_MERGE_VERIFY: 'sleep 100; true', CCG_MERGE_VERIFY_TIMEOUT: '1' })
  refused(slow.ccg('resolve'), 1, 'took more than 1 s')
  repo.git('merge', '--abort')
  repo.git('switch', '-q', 'topic')
  assert.is(optedIn.json('merge', 'main').state, 'merged')
  assert.is(recorded(repo, 'resolution').at(-1).decision, 'verified')
})

test('an incoming branch cannot choose the verify command', () => {
  const planted = policy({ CCG_MERGE_VERIFY: 'touch ../planted' })
  const files = { 'a.js': SAFE, '.ccg/config.json': { theirs: planted }, '.ccg/config.local.json': { theirs: planted } }
  const repo = diverged(files).with({ CCG_MERGE_AUTO: 'hold', CCG_MERGE_ACCEPT_VERIFIED: '1' })
  for (const command of ['merge', 'rebase']) {
    repo.tryGit(command, 'topic')
    refused(repo.ccg('resolve', '--verify'), 1, 'Nothing was accepted')
    repo.git(command, '--abort')
  }
  repo.git('switch', '-q', 'topic')
  assert.is(repo.json('merge', 'main').state, 'stopped')
  assert.not.ok(repo.exists('../planted'))
})

test('ship commits only on a merge verdict, then merges into the default branch', () => {
  const repo = onTopic({ 'a.txt': CLEAN })
  const before = repo.git('rev-parse', 'HEAD')
  repo.write({ 'data.json': '{"a": 1}\n', 'left.txt': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n' })
  refused(repo.ccg('ship', 'feat: add data'), 1, 'nothing was committed or merged')
  refused(repo.ccg('ship', 'mian'), 2, 'There is no branch mian')
  assert.equal([repo.git('rev-parse', 'HEAD'), repo.git('diff', '--cached', '--name-only')], [before, ''])
  repo.write({ 'left.txt': null })
  const { stdout, stderr } = repo.ccg('ship', 'feat: add data', '--json')
  assert.is(stderr.match(/ccg ✔ merge ·/g).length, 1)
  const { state, target, review } = JSON.parse(stdout)
  assert.equal([state, target, review.verdict], ['merged', 'main', 'merge'])
  assert.is(repo.git('log', '-1', '--format=%s', 'main^2'), 'feat: add data')
})

test('with nothing to commit, ship reviews the whole branch', () => {
  const repo = onTopic({ 'a.txt': CLEAN }, { guarded: false })
  commitUnguarded(repo, 'Unreviewed', { 'left.txt': '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> topic\n' })
  refused(repo.ccg('ship'), 1, 'left.txt')
  assert.is(branch(repo), 'topic')
})

test.run()
