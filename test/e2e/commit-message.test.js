import * as assert from 'uvu/assert'
import { assertBlocked, recorded } from '../support/guard.js'
import { DOUBTFUL, FAULTY } from '../support/samples.js'
import { guardedRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('prepare-commit-msg')

/** Commits through an editor that types a subject, and returns what the editor was shown. */
function commitInEditor(repo, ...flags) {
  const editor = `f() { cp "$1" '${repo.path('../shown')}'; sed -i '1s/^/Typed\\n/' "$1"; }; f`
  repo.with({ GIT_EDITOR: editor }).git('commit', ...flags)
  return repo.read('../shown')
}

const SETUPS = {
  'by default': {},
  'with another comment character': { 'core.commentChar': ';' },
  'with an automatic comment character': { 'core.commentChar': 'auto' },
  'with scissors': { 'commit.cleanup': 'scissors' },
  'with a verbose diff': { 'commit.verbose': 'true' },
  'without the status': { 'commit.status': 'false' },
}
for (const [name, config] of Object.entries(SETUPS)) {
  test(`the editor shows the review and the commit does not keep it, ${name}`, () => {
    const repo = guardedRepo()
    for (const entry of Object.entries(config)) repo.git('config', ...entry)
    repo.stage({ 'a\nb.test.js': DOUBTFUL })
    assert.match(commitInEditor(repo), /^. ccg review \w+: discuss.*\n. +medium a.*b\.test\.js:1/m)
    assert.is(repo.git('log', '-1', '--format=%B'), 'Typed')
  })
}

test('nothing is added where git would keep comments, or to a -m message', () => {
  const repo = guardedRepo()
  repo.stage({ 'a.js': 'let a\n' })
  assert.not.match(commitInEditor(repo, '-m', 'Given', '--edit'), 'ccg review')
  repo.commit('Subject\n\n# kept', { 'b.js': 'let b\n' })
  assert.is(repo.git('log', '-1', '--format=%B'), 'Subject\n\n# kept')
  repo.git('config', 'commit.cleanup', 'whitespace')
  repo.stage({ 'c.js': 'let c\n' })
  assert.not.match(commitInEditor(repo), 'ccg review')
})

test('quitting the editor still aborts the commit', () => {
  const repo = guardedRepo()
  repo.stage({ 'a.js': 'let a\n' })
  assert.match(repo.with({ GIT_EDITOR: 'true' }).tryGit('commit').output, /empty commit message/)
})

/** A repository where `line` runs after our pre-commit has passed. */
function withLateStep(line) {
  const repo = guardedRepo()
  repo.write({ '../home/.config/husky/init.sh': `case $0 in */pre-commit) trap '${line}' EXIT ;; esac\n` })
  return repo
}

test('content staged after pre-commit is reviewed before it is committed', () => {
  const repo = withLateStep('git add late.js')
  repo.write({ 'late.js': FAULTY })
  assertBlocked(repo.tryCommit('Add', { 'a.js': 'let a\n' }), /staged after the review[\s\S]*late\.js:1/)
  repo.git('reset', '-q', 'late.js')
  repo.write({ 'late.js': 'let late\n' })
  repo.commit('Add')
  assert.is(recorded(repo, 'review').at(-1).tree, repo.git('rev-parse', 'HEAD^{tree}'))
})

test('--no-verify is not blocked after an abandoned commit', () => {
  const repo = withLateStep('exit 1').with({ GIT_AUTHOR_DATE: '2020-01-01T00:00:00Z' })
  assert.is(repo.tryCommit('Add', { 'a.js': 'let a\n' }).status, 1)
  repo.commit('Add', { 'b.js': FAULTY }, '--no-verify')
  assert.equal(
    recorded(repo, 'bypass').map(({ kind }) => kind),
    ['skipped'],
  )
})

test.run()
