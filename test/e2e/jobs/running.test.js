import { symlinkSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'
import { openTerminal } from '../../support/terminal.js'
import { config, FORMAT, hasEnded, repoWithHooks, repoWithJobs, until } from './support.js'

const test = createSuite('running jobs')

const statuses = (report) => Object.fromEntries(report.jobs.map(({ name, status }) => [name, status]))
const meet = (mine, theirs) => ({
  run: `echo ${mine} 1; touch "$OUT/${mine}"; until [ -f "$OUT/${theirs}" ]; do sleep 0.02; done; echo ${mine} 2`,
  timeout: 30,
})

test('jobs run side by side, and the output of each stays in one piece', () => {
  const { output } = repoWithJobs({ a: meet('a', 'b'), b: meet('b', 'a') }).commit('Change', { 'b.txt': '' })
  assert.match(output, /✔ a .*\n {2}a 1\n {2}a 2\n/)
  assert.match(output, /✔ b .*\n {2}b 1\n {2}b 2\n/)
})

test('fixers of one file take turns, readers follow them, and a job after a failed one does not run', () => {
  const append = (word) => ({ run: `t=$(cat b.txt); sleep 0.1; echo "$t ${word}" > b.txt`, fix: true })
  const repo = repoWithJobs({
    read: { run: 'cat {files}; exit 3', hint: 'Mend it' },
    one: append('one'),
    two: append('two'),
    last: { run: 'true', after: 'read' },
  })
  const { status, output } = repo.tryCommit('Change', { 'b.txt': 'zero' })
  assert.is(status, 1)
  assert.match(output, /✖ read · exit 3.*\n {2}zero one two\n {2}→ Mend it\n– last · not run: read did not pass/)
})

test('a timeout ends the whole process group, even one that ignores SIGTERM', async () => {
  const repo = repoWithJobs({ slow: { run: 'trap "" TERM; sleep 60 & echo $! > "$OUT/pid"; wait', timeout: 0.5 } })
  assert.match(repo.tryCommit('Change', { 'b.txt': '' }).output, '✖ slow · timed out')
  await until(() => hasEnded(repo, repo.out.read('pid')))
})

test('a job gets the files, variables and tools of its folder, and Node when PATH has none', () => {
  const job = { run: 'tool {files}', cwd: 'web', include: '*.js', exclude: 'dist/', env: { WHO: 'in $OUT' } }
  const repo = repoWithJobs({ job })
  const tool = '#!/usr/bin/env node\nconsole.log(process.env.WHO, process.argv.slice(2).join())'
  repo.write({ 'web/node_modules/.bin/tool': tool }, { mode: 0o755 })
  repo.out.write({ 'bin/.keep': '' })
  for (const name of ['git', 'sh', 'env', 'grep', 'basename', 'dirname', 'cat', 'rm']) {
    symlinkSync(repo.run('sh', ['-c', `command -v ${name}`]).stdout.trim(), repo.out.path('bin', name))
  }
  repo.stage({ 'top.js': '', 'web/src/a.js': '', 'web/dist/b.js': '', 'web/next.js/c.md': '' })
  assert.match(repo.with({ PATH: repo.out.path('bin') }).commit('Change').output, `  in ${repo.env.OUT} src/a.js\n`)
})

test('a long list goes in batches that miss no file', () => {
  const repo = repoWithJobs({ count: { run: 'count() { echo $#; }; count {files}' } })
  repo.write(Object.fromEntries(Array.from({ length: 700 }, (_, index) => [`${'n'.repeat(200)}${index}`, ''])))
  repo.git('add', '.')
  const counts = repo.json('run', 'pre-commit').jobs[0].output.trim().split('\n').map(Number)
  assert.equal([counts.length, counts[0] + counts[1]], [2, 700])
})

test('skipping by name, tag, branch, command, personal file and merge', () => {
  const run = 'true'
  const repo = repoWithJobs({
    named: { run },
    tagged: { run, tags: ['slow'] },
    branch: { run, skipBranches: 'ma*' },
    elsewhere: { run, onlyBranches: ['release/*'] },
    tested: { run, skipIf: 'test -f a.txt' },
    personal: { run },
    unmatched: { run, include: '*.go' },
    merging: { run, skipDuring: ['merge'] },
  })
  repo.write({ '.ccg/config.local.json': '{"jobs": {"pre-commit": {"personal": {"skip": true}}}}' })
  const passing = () =>
    repo
      .with({ CCG_SKIP: 'named,slow' })
      .json('run', 'pre-commit')
      .jobs.filter((job) => job.status === 'passed')
  assert.equal(
    passing().map(({ name }) => name),
    ['merging'],
  )
  repo.write({ '.git/MERGE_HEAD': repo.git('rev-parse', 'HEAD') })
  assert.equal(passing(), [])
})

test("a cached job runs again when its files, its definition or a tool's settings change, and after failing", () => {
  const job = { run: '! grep bad {files}', include: '*.txt', cache: true }
  const repo = repoWithJobs({ job })
  const after = (files) => {
    repo.stage(files)
    return statuses(repo.json('run', 'pre-commit')).job
  }
  const changes = [
    [{ 'b.txt': 'fine' }, 'passed'],
    [{ 'unrelated.md': '' }, 'cached'],
    [{ '.eslintrc': '{}' }, 'passed'],
    [config({ 'pre-commit': { job: { ...job, env: { A: 1 } } } }), 'passed'],
    [{ 'b.txt': 'bad' }, 'failed'],
    [{ 'b.txt': 'bad' }, 'failed'],
  ]
  for (const [files, status] of changes) assert.is(after(files), status, JSON.stringify(files))
})

test('--all-files stages nothing and fails when a fixer had work to do', () => {
  const repo = repoWithJobs({ format: FORMAT }, { 'old.txt': 'bad\n' })
  assert.is(repo.ccg('run', 'pre-commit', '--all-files').status, 1)
  assert.equal([repo.read('old.txt'), repo.git('diff', '--cached')], ['good\n', ''])
  succeeded(repo.ccg('run', 'pre-commit', '--all-files'))
})

test('a hook that got its first job after install is armed by the next commit', () => {
  const repo = repoWithHooks({}, { 'web/w': '' })
  repo.stage(config({ 'commit-msg': { ticket: { run: 'grep -q ^T- {1} && grep -q ^T- "$1"', cwd: 'web' } } }))
  assert.is(repo.tryCommit('No ticket').status, 1)
  repo.commit('T-1 Ticket')
})

test('pre-push jobs get the pushed files and the refs on stdin', () => {
  const repo = repoWithHooks({ 'pre-push': { show: { run: 'echo {1} {files}; cut -d" " -f3', include: '*.txt' } } })
  repo.addRemote()
  repo.git('push', '-q', 'origin', 'main')
  repo.commit('Change', { 'b.txt': '', 'a.txt': null })
  assert.match(succeeded(repo.tryGit('push', 'origin', 'main')).output, '  origin b.txt\n  refs/heads/main\n')
})

test('a job that arrives by merge or checkout waits for approval', () => {
  const repo = repoWithHooks({ 'post-checkout': { job: { run: 'true' } } })
  const job = { run: 'echo {files} >> "$OUT/ran"', include: '*.md' }
  const theirs = repo.with({ CCG_JOBS: 'off' })
  theirs.git('switch', '-qc', 'theirs')
  theirs.commit('Add jobs', { ...config({ 'post-merge': { job }, 'post-checkout': { job } }), 'new.md': '' })
  repo.git('switch', '-q', 'main')
  assert.match(repo.tryGit('switch', '-q', 'theirs').output, 'ccg run post-checkout')
  repo.git('switch', '-q', 'main')
  assert.match(repo.tryGit('merge', 'theirs').output, 'ccg run post-merge')
  assert.not.ok(repo.out.exists('ran'))
  succeeded(repo.ccg('run', 'post-merge'))
  repo.git('reset', '-q', '--hard', 'ORIG_HEAD')
  repo.git('merge', 'theirs')
  assert.is(repo.out.read('ran'), 'new.md\nnew.md\n')
})

test('mistakes in the config are named', () => {
  const repo = repoWithHooks({})
  const mistakes = [
    [{ 'pre-comit': {} }, /config\.json:1:10: unknown key "pre-comit".*\n.*Did you mean pre-commit\?/],
    [{ 'pre-commit': { a: { run: 'x', inculde: '*' } } }, /:1:39: unknown key "inculde".*\n.*Did you mean include\?/],
    [{ 'pre-commit': { a: {} } }, /jobs\.pre-commit\.a needs either "run" or "check"/],
    [{ 'pre-commit': { a: { run: 'x', after: 'b' }, b: { run: 'x', after: 'a' } } }, /a after b after a/],
    [{ 'pre-commit': { a: { run: 'sh -c "x {files}"' } } }, /\{files\} inside quotes/],
    [{ 'pre-commit': { a: { run: 'x', cwd: '../up' } } }, /outside the work tree/],
  ]
  for (const [jobs, message] of mistakes) {
    repo.write(config(jobs))
    const { status, output } = repo.ccg('run', 'pre-commit')
    assert.match(output, message)
    assert.is(status, 2)
  }
})

test('on a terminal, a running job shows live and an interactive one reads the keyboard', async () => {
  const repo = repoWithJobs({
    waiting: { run: 'until [ -f "$OUT/go" ]; do sleep 0.05; done', timeout: 60 },
    ask: { run: 'echo Name?; read name; echo "Hello $name"', interactive: true },
  })
  repo.stage({ 'b.txt': '' })
  const terminal = openTerminal(repo, 'echo Start; git commit -qm Change')
  try {
    await terminal.waitFor(/[⠋-⠿] waiting 1 file/)
    repo.out.write({ go: '' })
    await terminal.waitFor(/Name\?/)
    terminal.press('there', 'Enter')
    const screen = await terminal.waitFor(/EXIT=/)
    assert.match(screen, /^Start\nName\?\nthere\nHello there\n.*2 jobs passed[\s\S]*EXIT=0/, screen)
  } finally {
    terminal.close()
  }
})

test('a job that cannot be given a file by its name fails, and one that takes no files runs', () => {
  const repo = repoWithJobs({
    format: FORMAT,
    spaces: { check: 'trailing-whitespace' },
    whole: { run: 'touch "$OUT/ran"', include: '*.txt' },
    cases: { check: 'case-collision' },
  })
  // macOS has no such names.
  if (repo.run('sh', ['-c', `echo bad > "$(printf 'caf\\351.txt')" && git add .`]).status !== 0) return
  const { status, output } = repo.tryCommit('Change')
  assert.equal([status, output.match(/caf\uFFFD\.txt: a name/g).length, repo.out.exists('ran')], [1, 2, true])
  const exclude = { exclude: 'caf*.txt' }
  repo.write({
    '.ccg/config.local.json': JSON.stringify({ jobs: { 'pre-commit': { format: exclude, spaces: exclude } } }),
  })
  repo.commit('Change')
})

test.run()
