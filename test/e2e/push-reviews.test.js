import * as assert from 'uvu/assert'
import { reviewLabel } from '../../src/push/wording.ts'
import { cardOf, publishedRepo } from '../support/push.js'
import { FAULTY, numbered } from '../support/samples.js'
import { commitUnguarded, succeeded, unhooked } from '../support/sandbox.js'
import { serve, standIn } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('scorecard: how commits were reviewed')
const REVIEWED = 'reviewed: rules only'

const labels = (repo) =>
  Object.fromEntries(cardOf(repo).commits.map(({ subject, review }) => [subject, reviewLabel(review)]))

/** Publishes a commit on `upstream`, a branch that starts at origin/main. */
function moveUpstream(repo, files) {
  repo.git('checkout', '-q', '-B', 'upstream', 'origin/main')
  commitUnguarded(repo, 'Upstream', files)
  unhooked(repo, 'push', '-q', 'origin', 'upstream:main')
  repo.git('checkout', '-q', 'main')
}

test('each kind of commit is told apart, before and after a rebase', () => {
  const { repo } = publishedRepo({ files: { 'list.txt': numbered(30) } })
  repo.commit('Plain', { 'list.txt': `${numbered(30)}last\n` })
  repo.commit('Amended', { 'a.md': 'one\n' })
  repo.commit('Amended', { 'a.md': 'two\n' }, '--amend')
  repo.commit('Skipped', { 'b.md': 'x\n' }, '--no-verify')
  repo.with({ CCG_COMMIT_FORCE: '1' }).commit('Forced', { 'leak.js': FAULTY })
  commitUnguarded(repo, 'Unseen', { 'c.md': 'x\n' })
  repo.commit('Empty', undefined, '--allow-empty')
  const expected = {
    Empty: 'empty',
    Unseen: 'unreviewed',
    Forced: 'forced: fix-required',
    Skipped: 'skipped',
    Amended: REVIEWED,
    Plain: REVIEWED,
  }
  assert.equal(labels(repo), expected)
  assert.match(repo.ccg('push', '--dry-run').stdout, 'Without a passing review: 1 forced, 1 skipped')
  moveUpstream(repo, { 'list.txt': `first\n${numbered(30)}` })
  repo.git('rebase', '-q', 'origin/main')
  assert.equal(labels(repo), expected)

  repo.git('reflog', 'expire', '--expire=now', '--all')
  assert.equal(labels(repo), { ...expected, Skipped: 'unreviewed', Amended: 'unreviewed' })
})

test('a squash is as reviewed as its weakest part', () => {
  const { repo } = publishedRepo()
  const squash = (message) => {
    repo.git('reset', '-q', '--soft', 'origin/main')
    unhooked(repo, 'commit', '-qm', message)
    return labels(repo)[message]
  }
  repo.commit('One', { 'a.md': 'x\n' })
  repo.commit('Two', { 'b.md': 'x\n' })
  assert.is(squash('Both'), REVIEWED)
  repo.commit('Three', { 'c.md': 'x\n' }, '--no-verify')
  assert.is(squash('With a skipped one'), 'skipped')
  commitUnguarded(repo, 'Four', { 'd.md': 'x\n' })
  repo.commit('Five', { 'e.md': 'x\n' })
  assert.is(squash('With a gap'), 'unreviewed')
})

test('a commit that went in unseen after a failed review shows that verdict', () => {
  const { repo } = publishedRepo()
  assert.is(repo.tryCommit('Leak', { 'leak.js': FAULTY }).status, 1)
  unhooked(repo, 'commit', '-qm', 'Leak')
  assert.is(labels(repo).Leak, 'reviewed: fix-required')
})

test('a clean merge needs no review, and a resolved one has that of its resolution', () => {
  const { repo } = publishedRepo({ files: { 'list.txt': numbered(30) } })
  commitUnguarded(repo, 'Ours', { 'list.txt': `${numbered(30)}ours\n` })
  moveUpstream(repo, { 'list.txt': `first\n${numbered(30)}` })
  repo.git('merge', '-m', 'Clean', 'origin/main')
  moveUpstream(repo, { 'list.txt': `first\n${numbered(30)}theirs\n` })
  assert.is(repo.tryGit('merge', 'origin/main').status, 1)
  repo.commit('Resolved', { 'list.txt': `first\n${numbered(30)}both\n` })
  assert.equal(labels(repo), { Resolved: REVIEWED, Clean: 'clean merge', Ours: 'unreviewed' })
})

test('a commit counts as read by a model only if one answered, and pushing asks none', async () => {
  const { repo } = publishedRepo()
  const [working, broken] = await Promise.all([standIn(), standIn(serve.status(400))])
  for (const [name, server] of Object.entries({ Answered: working, Unanswered: broken })) {
    repo.stage({ [`${name}.js`]: `export const name = '${name}'\n` })
    succeeded(await repo.with(server.env('openai')).start('git', ['commit', '-m', name]))
    assert.ok(server.requests.length > 0)
  }
  assert.equal(labels(repo), { Unanswered: REVIEWED, Answered: 'reviewed: 1 model' })

  // https://github.com/evilmartians/lefthook/issues/255
  commitUnguarded(repo, 'Unseen', { 'unseen.js': 'export {}\n' })
  const asked = working.requests.length
  succeeded(await repo.with(working.env('openai')).start('git', ['push']))
  assert.is(working.requests.length, asked)
})

test.run()
