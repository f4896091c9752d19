import * as assert from 'uvu/assert'
import { cloneOf, guarded, publishedRepo } from '../support/push.js'
import { FAULTY } from '../support/samples.js'
import { commitUnguarded, succeeded, unhooked } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('shared review summaries')
const SHARING = { files: { '.ccg/config.json': '{ "policy": { "CCG_SHARE_REVIEWS": true } }\n' } }

const noteOn = (folder, revision) => folder.git('notes', '--ref=ccg', 'show', revision)
const executable = { mode: 0o755 }

function teammate(remote, name) {
  const clone = guarded(cloneOf(remote))
  clone.git('config', 'user.name', name)
  return clone
}

test('nothing is shared unless the team chose to', () => {
  const { repo, remote } = publishedRepo()
  repo.commit('Add a page', { 'page.md': 'x\n' })
  repo.git('push')
  assert.is(remote.git('for-each-ref', 'refs/notes') + repo.git('for-each-ref', 'refs/notes'), '')
})

test('summaries travel with plain push and fetch, and show on the card', () => {
  const { repo, remote } = publishedRepo(SHARING)
  const other = teammate(remote, 'Other')
  other.git('push', 'origin', 'main:spare')
  // The remote has no notes yet, which must not fail a fetch.
  other.git('pull')

  repo.git('checkout', '-qb', 'topic')
  repo.commit('Add a page', { 'page.md': 'x\n' })
  repo.git('push', 'origin', 'topic')
  assert.equal(JSON.parse(noteOn(remote, 'topic')), { by: 'Test', state: 'reviewed', verdict: 'merge', models: [] })
  assert.is(repo.git('for-each-ref', '--format=%(refname)', 'refs/notes'), 'refs/notes/ccg')

  other.git('fetch')
  other.git('checkout', '-q', 'topic')
  assert.match(succeeded(other.ccg('check')).stdout, /note by Test: reviewed: rules only/)
})

test('two clones that write at once lose nothing, even on the same commit', () => {
  const { repo, remote } = publishedRepo(SHARING)
  repo.commit('Add a page', { 'page.md': 'x\n' })
  const rival = cloneOf(repo)
  const theirs = JSON.stringify({ by: 'Rival', state: 'forced', models: [] })
  rival.git('notes', '--ref=ccg', 'add', '-m', theirs, 'HEAD')
  // The rival's notes arrive after ours were merged and before they are pushed: the second time that git connects.
  const script = `#!/bin/sh
echo >>"$0.calls"
[ "$(wc -l <"$0.calls")" -ne 2 ] || git -C '${rival.root}' push -q '${remote.root}' refs/notes/ccg >&2
exec git receive-pack "$@"`
  repo.write({ '../receive': script }, executable)
  repo.git('config', 'remote.origin.receivepack', repo.path('../receive'))

  assert.not.match(succeeded(repo.tryGit('push')).output, /warning/)
  assert.is(repo.read('../receive.calls').length, 3)
  assert.equal(
    noteOn(remote, 'main')
      .split('\n')
      .map((line) => JSON.parse(line).by),
    ['Rival', 'Test'],
  )
})

test('a remote that refuses notes still gets the code, and gets the notes once it takes them', () => {
  const { repo, remote } = publishedRepo(SHARING)
  remote.write({ 'hooks/update': '#!/bin/sh\ncase $1 in refs/notes/*) exit 1 ;; esac\n' }, executable)
  repo.commit('First', { 'a.md': 'x\n' })
  assert.match(succeeded(repo.tryGit('push')).output, /did not take the review summaries/)
  assert.is(remote.git('log', '-1', '--format=%s'), 'First')

  remote.write({ 'hooks/update': null })
  repo.commit('Second', { 'b.md': 'x\n' })
  succeeded(repo.ccg('push'))
  assert.match(noteOn(remote, 'main~'), /reviewed/)

  repo.commit('Third', { 'c.md': 'x\n' })
  repo.git('notes', '--ref=ccg', 'append', '-m', 'By hand', 'HEAD~')
  succeeded(repo.tryGit('push', 'origin', 'main', 'refs/notes/ccg'))
})

test('a note is only text: it passes nothing, and a blocked push shares nothing', () => {
  const { repo, remote } = publishedRepo(SHARING)
  commitUnguarded(repo, 'Leak', { 'leak.js': FAULTY })
  const forged = JSON.stringify({ by: '\x1b[2JBoss', state: 'reviewed', verdict: 'merge', models: ['big'] })
  const junk = ['not json', 'null', '{"by":1}', '{"by":"x","state":"blessed","models":[]}']
  unhooked(repo, 'notes', '--ref=ccg', 'add', '-m', [...junk, forged].join('\n'), 'HEAD')
  const { status, output } = repo.tryGit('push')
  assert.is(status, 1)
  assert.match(output, /Leak +unreviewed.*\n.*note by \\u\{1b\}\[2JBoss: reviewed: 1 model/)
  assert.is(output.match(/note by/g).length, 1)
  assert.is(remote.git('for-each-ref', 'refs/notes'), '')
  assert.is(repo.ccg('check').status, 1)
})

test.run()
