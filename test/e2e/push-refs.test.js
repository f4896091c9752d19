import { pathToFileURL } from 'node:url'
import * as assert from 'uvu/assert'
import { assertBlocked, countNodeStarts, recorded } from '../support/guard.js'
import { cloneOf, guarded, importCommits, publishedRepo } from '../support/push.js'
import { FAULTY, TOKEN } from '../support/samples.js'
import { commitUnguarded, guardedRepo, succeeded, unhooked } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('pre-push: refs and ranges')
const BLOCKED = /Push blocked/

// https://github.com/evilmartians/lefthook/issues/1474
test('the first push of a branch scores its own commits, with no default branch in the clone', () => {
  const { repo } = publishedRepo()
  repo.git('checkout', '-qb', 'topic')
  repo.git('branch', '-D', 'main')
  commitUnguarded(repo, 'Add a page', { 'page.md': 'one\ntwo\n' })
  const { stderr, stdout } = succeeded(repo.tryGit('push', 'origin', 'topic'))
  assert.match(stderr, /topic → origin\/topic +new branch, 1 ahead/)
  assert.match(stderr, /\+2 -0/)
  assert.is(stdout, '')
})

// https://github.com/typicode/husky/issues/224
test('a deletion or an up-to-date push starts no Node', () => {
  const { repo, remote } = publishedRepo()
  repo.git('push', '-q', '--no-verify', 'origin', 'main:old')
  const starts = countNodeStarts(repo, (counted) => {
    counted.git('push', 'origin', ':old')
    counted.git('push')
  })
  assert.is(starts, 0)
  assert.is(remote.git('branch', '--list', 'old'), '')
})

// https://github.com/pre-commit/pre-commit/issues/2523
test('every ref of a push is read, and a commit on two of them counts once', () => {
  const { repo } = publishedRepo()
  repo.git('push', '-q', '--no-verify', 'origin', 'main:old')
  commitUnguarded(repo, 'Shared', { 'shared.md': 'shared\n' })
  repo.git('checkout', '-qb', 'zebra')
  commitUnguarded(repo, 'Leak', { 'leak.js': FAULTY })
  const { output } = assertBlocked(repo.tryGit('push', 'origin', ':old', 'main', 'zebra'), BLOCKED)
  for (const text of [/2 commits/, /\+2 -0/, /branch deleted/, /leak\.js:1/]) assert.match(output, text)
})

// https://github.com/git-lfs/git-lfs/pull/4102, https://github.com/pre-commit/pre-commit/pull/778
test('a force push over commits that were never fetched works, and says so', () => {
  const { repo, remote } = publishedRepo()
  const other = cloneOf(remote)
  other.commit('Theirs', { 'theirs.md': 'x\n' })
  other.git('push', '-q')
  commitUnguarded(repo, 'Ours', { 'ours.md': 'x\n' })
  const { output } = succeeded(repo.tryGit('push', '--force'))
  for (const text of [/1 ahead, remote has moved/, /✖ Up to date/, /CAUTION/]) assert.match(output, text)
})

// https://github.com/pre-commit/pre-commit/issues/2002
test('a force push of unrelated history is scanned from its root', () => {
  const { repo } = publishedRepo()
  repo.git('checkout', '-q', '--orphan', 'fresh')
  commitUnguarded(repo, 'Start again', { 'leak.js': FAULTY })
  const { output } = assertBlocked(repo.tryGit('push', '--force', 'origin', 'fresh:main'), BLOCKED)
  assert.match(output, /1 ahead, 1 behind/)
  assert.match(output, /git rebase -i --root/)
})

// https://github.com/oppia/oppia/issues/1454, https://github.com/oppia/oppia/issues/11620
test('tags, HEAD and revisions are checked like branches', () => {
  const { repo } = publishedRepo()
  repo.git('tag', '-am', 'Release', 'v1')
  assert.match(succeeded(repo.tryGit('push', 'origin', 'v1')).output, /new tag/)
  commitUnguarded(repo, 'Leak', { 'leak.js': FAULTY })
  repo.git('tag', '-am', 'Release', 'v2')
  for (const refspec of ['v2', 'HEAD', 'main@{0 seconds ago}:refs/heads/other']) {
    assertBlocked(repo.tryGit('push', 'origin', refspec), BLOCKED)
  }
})

test('a tagged blob and a note are scanned too', () => {
  const { repo } = publishedRepo()
  const blob = (input) => repo.run('git', ['hash-object', '-w', '--stdin'], { input }).stdout.trim()
  repo.git('tag', 'keys/public', blob('nothing to hide\n'))
  repo.git('tag', 'snapshot', 'HEAD^{tree}')
  repo.git('notes', 'add', '-m', 'Looks fine')
  assert.match(succeeded(repo.tryGit('push', 'origin', '--tags', 'refs/notes/commits')).output, /READY/)
  repo.git('tag', '-am', 'Key', 'keys/private', blob(FAULTY))
  assertBlocked(repo.tryGit('push', 'origin', '--tags'), /Leave out the tag or note/)
  repo.git('notes', 'append', '-m', TOKEN)
  assertBlocked(repo.tryGit('push', 'origin', 'refs/notes/commits'), BLOCKED)
})

// https://github.com/conventional-changelog/commitlint/issues/4555
test('a shallow clone says when the pushed history is cut short', () => {
  const { repo, remote } = publishedRepo()
  commitUnguarded(repo, 'Second', { 'second.md': 'x\n' })
  unhooked(repo, 'push', '-q')
  const shallow = guarded(cloneOf(remote, '--depth=1'))
  commitUnguarded(shallow, 'Third', { 'third.md': 'x\n' })
  assert.match(succeeded(shallow.tryGit('push')).output, /READY/)

  shallow.addRemote('fork').git('config', 'receive.shallowUpdate', 'true')
  const { output } = succeeded(shallow.tryGit('push', 'fork', 'main'))
  assert.match(output, /CAUTION/)
  assert.match(output, /History is incomplete/)
})

test('a URL stands for the remote that has it; any other URL is sent the whole history', () => {
  const { repo, remote } = publishedRepo({ files: { 'old.js': FAULTY } })
  commitUnguarded(repo, 'Second', { 'second.md': 'x\n' })
  assert.match(succeeded(repo.tryGit('push', remote.root, 'main:topic')).output, /─ 1 commit /)
  assertBlocked(repo.tryGit('push', pathToFileURL(repo.addRemote('empty').root).href, 'main'), /old\.js:1/)
})

test('tracking refs of a remote that has moved house hide nothing', () => {
  const { repo } = publishedRepo({ files: { 'old.js': FAULTY } })
  repo.git('push', '-q', '--no-verify', 'origin', 'main:topic')
  repo.git('remote', 'set-url', 'origin', repo.addRemote('public').root)
  assertBlocked(repo.tryGit('push'), /old\.js:1/)
})

test('a branch that the remote has deleted is scanned again, but the main branch is not', () => {
  const { repo, remote } = publishedRepo({ files: { 'old.js': FAULTY } })
  commitUnguarded(repo, 'Second', { 'second.md': 'x\n' })
  unhooked(repo, 'push', '-q', 'origin', 'main:topic')
  remote.git('branch', '-D', 'topic')
  assert.match(succeeded(repo.tryGit('push', 'origin', 'main:topic')).output, /─ 1 commit /)
})

test('credentials in the URL are neither shown nor recorded', () => {
  const { repo, remote } = publishedRepo()
  const url = `https://me:${TOKEN}@example.com/repo.git`
  repo.git('config', `url.${remote.root}.insteadOf`, url)
  commitUnguarded(repo, 'Second', { 'second.md': 'x\n' })
  const { output } = succeeded(repo.tryGit('push', url, 'main'))
  assert.match(output, 'https://example.com/repo.git')
  assert.not.match(output + JSON.stringify(recorded(repo, 'push')), TOKEN)
})

test('a replaced commit is scanned as it is really sent', () => {
  const { repo } = publishedRepo()
  commitUnguarded(repo, 'Harmless', { 'page.md': 'x\n' })
  const harmless = repo.git('rev-parse', 'HEAD')
  repo.git('reset', '-q', '--hard', 'HEAD~')
  commitUnguarded(repo, 'Leak', { 'leak.js': FAULTY })
  repo.git('replace', 'HEAD', harmless)
  assertBlocked(repo.tryGit('push'), BLOCKED)
})

test('a first push of 10,000 commits takes one screen and a small heap', () => {
  const repo = guardedRepo({ files: { 'old.js': FAULTY } })
  repo.addRemote()
  importCommits(repo, 'long', 9999)
  const limited = repo.with({ NODE_OPTIONS: '--max-old-space-size=64' })
  const { output } = assertBlocked(limited.tryGit('push', 'origin', 'long'), /old\.js:1/)
  assert.match(output, /10,000 commits/)
  assert.ok(output.split('\n').length < 50, output)
})

test.run()
