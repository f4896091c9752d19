// The ways of committing that have tripped other hook managers. Each comment links the public report.
import * as assert from 'uvu/assert'
import { assertBlocked, recorded } from '../support/guard.js'
import { FAULTY, numbered } from '../support/samples.js'
import { createRepo, guardedRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('forms of commit')
const files = { 'a.js': 'let a\n', 'b.js': 'let b\n' }
const lastReviewedPaths = (repo) =>
  recorded(repo, 'review')
    .at(-1)
    .files.map(({ path }) => path)

// https://github.com/lint-staged/lint-staged/issues/1781
test('commit --all is reviewed whole', () => {
  const repo = guardedRepo({ files })
  repo.write({ 'a.js': FAULTY })
  assertBlocked(repo.tryGit('commit', '-am', 'Edit'))
  repo.write({ 'a.js': 'let c\n' })
  repo.git('commit', '-am', 'Edit')
  assert.is(recorded(repo, 'review').at(-1).tree, repo.git('rev-parse', 'HEAD^{tree}'))
})

// https://github.com/lint-staged/lint-staged/issues/714
test('commit --only reviews just those paths and leaves the rest staged', () => {
  const repo = guardedRepo({ files })
  repo.stage({ 'b.js': FAULTY })
  repo.write({ 'a.js': 'let c\n' })
  repo.git('commit', '-m', 'Edit', '--only', 'a.js')
  assert.equal(lastReviewedPaths(repo), ['a.js'])
  assert.is(repo.git('status', '--porcelain'), 'M  b.js')
})

// https://github.com/pre-commit/pre-commit/issues/3112 and https://github.com/appleboy/CodeGPT/pull/179
test('an amend reviews what it adds, and one of the message alone needs no review', () => {
  const repo = guardedRepo({ files })
  assertBlocked(repo.tryCommit('Amend', { 'a.js': FAULTY }, '--amend'))
  repo.git('reset', '-q', '--hard')
  repo.with({ CCG_GATE_STRICT: '1' }).commit('Reworded', undefined, '--amend')
  assert.is(recorded(repo, 'review').length, 1)
  assert.equal(recorded(repo, 'bypass'), [])
})

// https://github.com/lint-staged/lint-staged/issues/771
for (const format of ['sha1', 'sha256']) {
  test(`the first commit of a ${format} repository is guarded`, () => {
    const repo = createRepo({ init: [`--object-format=${format}`] })
    succeeded(repo.ccg('install', '--local', '--yes'))
    assertBlocked(repo.tryCommit('First', { 'a.js': FAULTY }))
    repo.stage({ 'a.js': 'let a\n' })
    succeeded(repo.ccg('review'))
    assert.match(repo.commit('First').output, /on record/)
  })
}

// https://github.com/gitleaks/gitleaks/issues/585 and https://github.com/lint-staged/lint-staged/issues/880
test('the staged version is judged, and unstaged edits are never touched', () => {
  const repo = guardedRepo({ files })
  repo.stage({ 'a.js': FAULTY })
  repo.write({ 'a.js': 'let clean\n' })
  assertBlocked(repo.tryCommit('Edit'))
  repo.git('add', 'a.js')
  repo.write({ 'a.js': FAULTY })
  repo.commit('Edit')
  assert.is(repo.read('a.js'), FAULTY)
  assert.is(repo.git('stash', 'list'), '')
})

// https://github.com/gitleaks/gitleaks/issues/1206 and https://github.com/pre-commit/pre-commit/pull/177
test('no diff setting or attribute hides a secret', () => {
  const repo = guardedRepo({ files: { ...files, '.gitattributes': '*.js -diff\n' } })
  const config = {
    'diff.external': 'true',
    'color.ui': 'always',
    'diff.noprefix': 'true',
    'core.bigFileThreshold': '1',
  }
  for (const entry of Object.entries(config)) repo.git('config', ...entry)
  const hostile = repo.with({ GIT_EXTERNAL_DIFF: 'true', GIT_DIFF_OPTS: '-u9' })
  assertBlocked(hostile.tryCommit('Edit', { 'a.js': `let a\n${FAULTY}` }), /a\.js:2/)
})

// https://github.com/lint-staged/lint-staged/issues/902
test('a commit of only a submodule passes', () => {
  const repo = guardedRepo({ files })
  repo.git('config', 'diff.submodule', 'diff')
  repo.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},vendor/lib`)
  repo.commit('Add a submodule')
  assert.equal(lastReviewedPaths(repo), ['vendor/lib'])
})

// https://github.com/evilmartians/lefthook/issues/786 and https://github.com/evilmartians/lefthook/issues/505
test('odd file names are reported as they are, and stay text in the terminal', () => {
  const repo = guardedRepo()
  const names = ['-rf.js', '[slug].js', 'a "b"\nc.js', 'café 文件.js', 'x\x1b[2J.js']
  const { output } = assertBlocked(repo.tryCommit('Add', Object.fromEntries(names.map((name) => [name, FAULTY]))))
  assert.equal(
    recorded(repo, 'review')[0].findings.map(({ file }) => file),
    names,
  )
  assert.match(output, 'café 文件.js:1')
  assert.not.match(output, '\x1b')
})

// https://github.com/Nutlope/aicommits/issues/90
test('a large change is read to its end', () => {
  const repo = guardedRepo()
  assertBlocked(repo.tryCommit('Add', { 'big.js': numbered(60_000, '// line') + FAULTY }), /big\.js:60001/)
})

test('a file added with --intent-to-add is not part of the commit', () => {
  const repo = guardedRepo({ files })
  repo.write({ 'later.js': FAULTY })
  repo.git('add', '-N', 'later.js')
  repo.commit('Edit', { 'a.js': 'let c\n' })
  assert.equal(lastReviewedPaths(repo), ['a.js'])
})

test.run()
