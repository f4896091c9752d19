import { readFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { FAULTY } from '../support/samples.js'
import { createRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('ccg review')
const scope = ({ source, files }) => [source, ...files.map(({ path }) => path)]

test('it takes the nearest change and says which', () => {
  const repo = createRepo({ files: { 'first.js': 'let a\n' } })
  repo.commit('Second', { 'second.js': 'let b\n' })
  assert.equal(scope(repo.json('review')), ['last-commit', 'second.js'])
  repo.addRemote()
  repo.git('push', '-qu', 'origin', 'main')
  repo.commit('Third', { 'third.js': 'let c\n' })
  repo.commit('Fourth', { 'fourth.js': 'let d\n' })
  assert.equal(scope(repo.json('review')), ['unpushed', 'fourth.js', 'third.js'])
  repo.write({ 'first.js': 'let e\n', 'sub/new.js': 'let f\n' })
  assert.equal(scope(repo.at('sub').json('review')), ['worktree', 'first.js', 'sub/new.js'])
  repo.git('add', 'first.js')
  assert.equal(scope(repo.json('review')), ['staged', 'first.js'])
  assert.match(repo.ccg('review').stdout, /^Review of the staged change/)
  assert.equal(scope(repo.json('review', '--worktree')), ['worktree', 'first.js', 'sub/new.js'])
})

test('a range covers what its end adds since the fork', () => {
  const repo = createRepo({ files: { 'a.js': 'let a\n' } })
  repo.git('switch', '-qc', 'topic')
  repo.commit('Topic', { 'topic.js': FAULTY })
  repo.git('switch', '-q', 'main')
  repo.commit('Main', { 'main.js': 'let m\n' })
  assert.equal(scope(repo.json('review', '--range', 'main..topic')), ['range', 'topic.js'])
  assert.is(repo.ccg('review', '--range', 'main..topic').status, 1)
  assert.equal(scope(repo.json('review', '--range', 'main~')), ['range', 'a.js'])
  const wrong = repo.ccg('review', '--range', 'main..nope')
  assert.equal([wrong.status, /"nope" names no commit/.test(wrong.stderr)], [2, true])
})

test('it writes nothing to the index or the object store, even while the index is locked', () => {
  const repo = createRepo({ files: { 'a.js': 'let a\n' }, name: 'odd: "name"' })
  repo.write({ 'a.js': 'let b\n', 'new.js': FAULTY, '.git/index.lock': '' })
  const state = () => [readFileSync(repo.path('.git/index'), 'hex'), repo.git('count-objects')]
  const before = state()
  assert.equal(
    repo.json('review').findings.map(({ file, line }) => [file, line]),
    [['new.js', 1]],
  )
  assert.equal(state(), before)
})

test('an empty repository has nothing to review, and a plain folder is wrong usage', () => {
  const repo = createRepo()
  assert.is(succeeded(repo.ccg('review')).stdout, 'Nothing to review.\n')
  assert.equal(repo.json('review').findings, [])
  const outside = repo.at('../home').ccg('review')
  assert.equal([outside.status, /No git work tree/.test(outside.stderr)], [2, true])
})

test.run()
