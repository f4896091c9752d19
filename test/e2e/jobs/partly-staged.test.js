import { chmodSync, statSync, symlinkSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'
import { FORMAT, hasEnded, lines, repoWithJobs, until } from './support.js'

const test = createSuite('jobs on partly staged files')

const STAGED = lines({ 1: 'bad' })
const EDITED = lines({ 1: 'bad', 9: 'unstaged bad' })
const COMMITTED = lines({ 1: 'good' })
const FIXED_AND_EDITED = lines({ 1: 'good', 9: 'unstaged bad' })
const NO_UNSTAGED = { run: '! grep unstaged {files}' }

function stagePartly(repo, staged = STAGED, edited = EDITED) {
  repo.stage({ 'a.txt': staged })
  repo.write({ 'a.txt': edited })
}

/** Starts a commit whose formatter has done its work and then hangs. */
async function hangingCommit(script = FORMAT.run) {
  const run = `${script}; [ -f "$OUT/pids" ] && exit; sleep 60 & echo $! $PPID > "$OUT/p"; mv "$OUT/p" "$OUT/pids"; wait`
  const repo = repoWithJobs({ format: { ...FORMAT, run } })
  stagePartly(repo)
  const commit = repo.start('git', ['commit', '-m', 'Change'])
  await until(() => repo.out.exists('pids'))
  const [sleeper, ccg] = repo.out.read('pids').split(' ').map(Number)
  return { repo, commit, sleeper, ccg }
}

/** As in a power cut: the watchdog dies too. */
async function killEverything({ repo, commit, ccg }) {
  const children = repo.run('ps', ['-A', '-o', 'pid=,ppid=']).stdout.trim().split('\n')
  for (const [pid, parent] of children.map((line) => line.trim().split(/ +/).map(Number))) {
    if (parent !== ccg) continue
    process.kill(ccg, 'SIGSTOP')
    process.kill(-pid, 'SIGKILL')
  }
  process.kill(-commit.child.pid, 'SIGKILL')
  await commit
  assert.is(repo.read('a.txt'), COMMITTED)
}

test('only the staged part is checked and committed, and the fix reaches the work tree too', () => {
  const repo = repoWithJobs({ lint: NO_UNSTAGED, format: FORMAT })
  stagePartly(repo)
  chmodSync(repo.path('a.txt'), 0o755)
  assert.match(repo.commit('Change').output, 'fixed and staged a.txt')
  assert.is(repo.committed('a.txt'), COMMITTED)
  assert.match(repo.git('ls-tree', 'HEAD', 'a.txt'), /^100644/)
  assert.is(repo.read('a.txt'), FIXED_AND_EDITED)
  assert.is(statSync(repo.path('a.txt')).mode & 0o777, 0o755)
  assert.is(repo.git('stash', 'list'), '')
})

test('a failure leaves the index and every file as they were', () => {
  const repo = repoWithJobs({ format: FORMAT, lint: { run: 'exit 1' } })
  stagePartly(repo)
  repo.stage({ 'whole.txt': 'bad\n' })
  const tree = repo.git('write-tree')
  assert.is(repo.tryCommit('Change').status, 1)
  assert.equal([repo.git('write-tree'), repo.read('a.txt'), repo.read('whole.txt')], [tree, EDITED, 'bad\n'])
})

test('a fix that collides with the unstaged edit is committed, and the file stays as it was', () => {
  const repo = repoWithJobs({ format: FORMAT })
  stagePartly(repo, STAGED, lines({ 1: 'bad, and more' }))
  assert.match(repo.commit('Change').output, 'the file stays as you left it')
  assert.equal([repo.committed('a.txt'), repo.read('a.txt')], [COMMITTED, lines({ 1: 'bad, and more' })])
})

test('a staged file that was then deleted is fixed, committed and stays deleted', () => {
  const repo = repoWithJobs({ format: FORMAT })
  stagePartly(repo, STAGED, null)
  repo.commit('Change')
  assert.equal([repo.committed('a.txt'), repo.exists('a.txt')], [COMMITTED, false])
})

test('a link in the place of a staged file is never written through', () => {
  const repo = repoWithJobs({ format: FORMAT }, { 'target.md': 'bad\n' })
  stagePartly(repo, STAGED, null)
  symlinkSync('target.md', repo.path('a.txt'))
  assert.match(repo.tryCommit('Change').output, 'something else now has its place')
  assert.is(repo.read('a.txt'), 'bad\n')
})

test('an edit saved while a later job runs is kept and not committed', () => {
  const repo = repoWithJobs({ slow: { run: 'perl -pi -e "s/line 5/saved/" a.txt' } })
  stagePartly(repo)
  repo.commit('Change')
  assert.equal([repo.committed('a.txt'), repo.read('a.txt')], [STAGED, EDITED.replace('line 5', 'saved')])
})

test("an editor's save over the staged content stays, even where it cannot be merged", () => {
  const saved = lines({ 1: 'bad', 8: 'newer', 9: 'unstaged bad' })
  const repo = repoWithJobs({ slow: { run: 'cp "$OUT/buffer" a.txt' } })
  repo.out.write({ buffer: saved })
  stagePartly(repo)
  repo.commit('Change')
  assert.equal([repo.committed('a.txt'), repo.read('a.txt')], [STAGED, saved])
})

test("an editor's save while a fixer runs stays in the work tree and is not committed", () => {
  const run = `! [ -f "$OUT/buffer" ] || { cat "$OUT/buffer" > a.txt; rm "$OUT/buffer"; }; ${FORMAT.run}`
  const repo = repoWithJobs({ format: { ...FORMAT, run } })
  repo.out.write({ buffer: lines({ 1: 'bad', 5: 'newer', 9: 'unstaged' }) })
  stagePartly(repo, STAGED, lines({ 1: 'bad', 9: 'unstaged' }))
  assert.match(succeeded(repo.tryCommit('Change')).output, 'a.txt was saved while the jobs ran')
  assert.equal(
    [repo.committed('a.txt'), repo.read('a.txt')],
    [COMMITTED, lines({ 1: 'good', 5: 'newer', 9: 'unstaged' })],
  )
})

test('a fix that was also made by hand, but not staged, is committed', () => {
  const repo = repoWithJobs({ format: FORMAT })
  stagePartly(repo, STAGED, FIXED_AND_EDITED)
  assert.not.match(succeeded(repo.tryCommit('Change')).output, 'was saved')
  assert.equal([repo.committed('a.txt'), repo.read('a.txt')], [COMMITTED, FIXED_AND_EDITED])
})

test('a fixer that fails only on its second run costs no unstaged edit', () => {
  const repo = repoWithJobs({ format: { ...FORMAT, run: `mkdir "$OUT/once" && ${FORMAT.run}` } })
  stagePartly(repo, STAGED, FIXED_AND_EDITED)
  assert.equal([repo.tryCommit('Change').status, repo.read('a.txt')], [1, FIXED_AND_EDITED])
})

test('autocrlf and filters: each side keeps its own form', () => {
  const repo = repoWithJobs({ format: FORMAT }, { '.gitattributes': '*.txt filter=mark\n' })
  repo.git('config', 'core.autocrlf', 'true')
  repo.git('config', 'filter.mark.clean', 'sed s/smudged/clean/')
  repo.git('config', 'filter.mark.smudge', 'sed s/clean/smudged/')
  for (const [round, ending] of ['\r\n', '\n'].entries()) {
    const staged = { 1: `bad ${round}`, 5: 'smudged' }
    stagePartly(repo, lines(staged, ending), lines({ ...staged, 9: 'unstaged' }, ending))
    repo.commit('Change')
    assert.is(repo.committed('a.txt'), lines({ 1: `good ${round}`, 5: 'clean' }))
    assert.is(repo.read('a.txt'), lines({ 1: `good ${round}`, 5: 'smudged', 9: 'unstaged' }, ending))
  }
})

test('fixes that undo the whole change make no empty commit', () => {
  const repo = repoWithJobs({ format: FORMAT }, { 'b.txt': 'good\n' })
  assert.match(repo.tryCommit('Change', { 'b.txt': 'bad\n' }).output, 'nothing to commit')
  assert.is(repo.git('rev-list', '--count', 'HEAD'), '1')
})

// https://github.com/lint-staged/lint-staged/issues/880
for (const signal of ['SIGINT', 'SIGKILL']) {
  test(`${signal} ends the job's children and the unstaged edits are back`, async () => {
    const { repo, commit, sleeper } = await hangingCommit(': > a.txt')
    process.kill(-commit.child.pid, signal)
    await commit
    assert.equal([repo.read('a.txt'), repo.tryGit('show', ':a.txt').stdout], [EDITED, STAGED])
    await until(() => hasEnded(repo, sleeper))
    repo.commit('Again')
  })
}

test('when the watchdog is killed too, the next commit brings the edits back and keeps newer ones', async () => {
  const hanging = await hangingCommit()
  const { repo } = hanging
  await killEverything(hanging)
  repo.write({ 'a.txt': lines({ 1: 'good', 5: 'since' }) })
  assert.match(repo.commit('Again').output, 'unstaged edits are back')
  assert.is(repo.committed('a.txt'), COMMITTED)
  assert.is(repo.read('a.txt'), lines({ 1: 'good', 5: 'since', 9: 'unstaged bad' }))
})

test('doctor refills a file that a killed fixer had emptied, and clears away a half-written copy', async () => {
  const hanging = await hangingCommit()
  const { repo } = hanging
  await killEverything(hanging)
  repo.write({ 'a.txt': '', [`a.txt.${hanging.commit.child.pid}.tmp`]: 'half' })
  assert.match(repo.ccg('doctor').stderr, 'a.txt was empty')
  assert.is(repo.read('a.txt'), EDITED)
  assert.not.match(repo.git('status', '--porcelain'), '.tmp')
})

test('a newer edit that collides is left alone, and the older one is kept where the message says', async () => {
  const hanging = await hangingCommit()
  const { repo } = hanging
  await killEverything(hanging)
  repo.write({ 'a.txt': 'rewritten\n' })
  const [, copy] = /from before the jobs is (.+)/.exec(repo.ccg('run', 'post-commit').output) ?? []
  assert.equal([repo.read('a.txt'), repo.read(copy)], ['rewritten\n', EDITED])
})

// https://github.com/lint-staged/lint-staged/issues/1713
test('a resolved merge stays a merge', () => {
  const repo = repoWithJobs({ format: FORMAT, lint: NO_UNSTAGED })
  repo.git('switch', '-qc', 'side')
  repo.commit('Side', { 'a.txt': lines({ 1: 'side' }) })
  repo.git('switch', '-q', 'main')
  repo.commit('Main', { 'a.txt': lines({ 1: 'main' }) })
  assert.is(repo.tryGit('merge', 'side').status, 1)
  stagePartly(repo)
  succeeded(repo.tryGit('commit', '--no-edit'))
  assert.is(repo.git('rev-parse', 'HEAD^2'), repo.git('rev-parse', 'side'))
  assert.equal([repo.committed('a.txt'), repo.read('a.txt')], [COMMITTED, FIXED_AND_EDITED])
})

test('in a linked work tree', () => {
  const main = repoWithJobs({ format: FORMAT, lint: NO_UNSTAGED })
  main.git('worktree', 'add', '-q', '../linked')
  const repo = main.at('../linked')
  stagePartly(repo)
  repo.commit('Change')
  assert.equal([repo.tryGit('show', 'HEAD:a.txt').stdout, repo.read('a.txt')], [COMMITTED, FIXED_AND_EDITED])
  assert.is(main.git('status', '--porcelain'), '')
})

test.run()
