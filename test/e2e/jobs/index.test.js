import * as assert from 'uvu/assert'
import { succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'
import { FORMAT, repoWithJobs } from './support.js'

const test = createSuite("jobs and git's index")

// https://github.com/lint-staged/lint-staged/issues/1781
test('commit -a commits the fix, and a job that asks git sees that commit', () => {
  const repo = repoWithJobs({ format: FORMAT, list: { run: 'git diff --cached --name-only > "$OUT/seen"' } })
  repo.write({ 'a.txt': 'bad\n' })
  repo.commit('Change', undefined, '-a')
  assert.equal([repo.committed('a.txt'), repo.out.read('seen')], ['good\n', 'a.txt\n'])
  assert.is(repo.git('status', '--porcelain'), '')
})

// https://github.com/lint-staged/lint-staged/issues/714
test('commit --only leaves the real index with the fix, what a job added, and the other staged files', () => {
  const repo = repoWithJobs({ format: FORMAT, generate: { run: 'echo 1 > made.md && git add made.md' } })
  repo.stage({ 'other.txt': 'bad\n' })
  repo.write({ 'a.txt': 'bad\n' })
  repo.commit('Change', undefined, '--only', 'a.txt')
  assert.equal([repo.committed('a.txt'), repo.committed('made.md')], ['good\n', '1\n'])
  assert.equal([repo.git('status', '--porcelain'), repo.read('other.txt')], ['A  other.txt', 'bad\n'])
})

test('ccg commit commits the fix', () => {
  const repo = repoWithJobs({ format: FORMAT })
  repo.write({ 'new.txt': 'bad\n' })
  succeeded(repo.ccg('commit', '-m', 'Change'))
  assert.equal([repo.committed('new.txt'), repo.git('status', '--porcelain')], ['good\n', ''])
})

// https://github.com/j178/prek/issues/2505 and https://github.com/dbreunig/plumb/pull/7
test('a job that works in other repositories cannot touch the index or config of a linked work tree', () => {
  const run = [
    'git clone -q . "$OUT/clone"',
    'git -C "$OUT/clone" rm -q a.txt',
    'mkdir "$OUT/new" && cd "$OUT/new"',
    'git init -q && touch foreign && git add foreign',
    '! env | grep -E "^GIT_(DIR|INDEX_FILE)="',
  ].join(' && ')
  const main = repoWithJobs({ foreign: { run } })
  main.git('worktree', 'add', '-q', '../linked')
  const repo = main.at('../linked')
  repo.write({ 'a.txt': 'changed\n' })
  repo.commit('Change', undefined, '-a')
  assert.is(repo.git('show', '--name-status', '--format='), 'M\ta.txt')
  assert.equal([repo.git('status', '--porcelain'), main.git('config', 'core.bare')], ['', 'false'])
  assert.is(main.out.at('new').git('ls-files'), 'foreign')
})

// https://github.com/j178/prek/pull/2579
test('git add from a subproject of a linked work tree stages nothing else as deleted', () => {
  const main = repoWithJobs({ add: { run: 'touch made && git add --all .', cwd: 'web' } }, { 'web/w.txt': '1\n' })
  main.git('worktree', 'add', '-q', '../linked')
  const repo = main.at('../linked')
  repo.write({ 'web/w.txt': '2\n' })
  repo.commit('Change', undefined, '-a')
  assert.is(repo.git('show', '--name-status', '--format='), 'A\tweb/made\nM\tweb/w.txt')
})

// https://github.com/evilmartians/lefthook/issues/786 and https://github.com/evilmartians/lefthook/issues/505
test('no file name is read as shell, an option or a pattern', () => {
  const names = [
    'é ü.txt',
    '[s].txt',
    '-rf.txt',
    '--help.txt',
    `q'"q.txt`,
    '$(touch pwned).txt',
    '`touch pwned`.txt',
    'new\nline.txt',
    '*.txt',
  ]
  const repo = repoWithJobs(
    { format: { ...FORMAT, run: 'for f in {files}; do sed s/bad/good/ "$f" > tmp; mv tmp "$f"; done' } },
    { 's.txt': '1\n' },
  )
  repo.stage(Object.fromEntries(names.map((name) => [name, 'bad\n\n\n'])))
  repo.write({ 's.txt': 'bad\n', 'new\nline.txt': 'bad\n\n\nmore\n' })
  repo.commit('Change')
  for (const name of names) assert.is(repo.committed(name), 'good\n\n\n', name)
  assert.equal(
    [repo.exists('pwned'), repo.committed('s.txt'), repo.read('new\nline.txt')],
    [false, '1\n', 'good\n\n\nmore\n'],
  )
})

test('the first commit of a branch with no history is fixed too', () => {
  const repo = repoWithJobs({ format: FORMAT })
  repo.git('checkout', '-q', '--orphan', 'fresh')
  repo.commit('First', { 'b.txt': 'bad\n' })
  assert.is(repo.committed('b.txt'), 'good\n')
})

test('a change made by a job that is no fixer is reported and not staged', () => {
  const repo = repoWithJobs({ format: { ...FORMAT, fix: false } })
  assert.match(repo.commit('Change', { 'b.txt': 'bad\n' }).output, 'give the job "fix": true')
  assert.is(repo.committed('b.txt'), 'bad\n')
})

test.run()
