import * as assert from 'uvu/assert'
import { createSuite } from '../../support/suite.js'
import { repoWithHooks, repoWithJobs } from './support.js'

const test = createSuite('built-in checks')

const TEXT_CHECKS = ['trailing-whitespace', 'final-newline', 'line-endings']
const jobsFor = (checks, extra) => Object.fromEntries(checks.map((check) => [check, { check, ...extra }]))
const problems = (repo) =>
  repo.json('run', 'pre-commit').jobs.flatMap(({ output }) => (output ? output.split('\n') : []))
const UNTIDY = { 'space.c': 'a\nb \t\n', 'end.c': 'a\nb', 'dos.c': 'a\r\n' }
const TIDY = { 'break.md': 'a  \nb\n', 'empty.c': '', 'image.bin': 'a \r\n\0', 'fix.patch': ' \n', 'run.bat': 'a\r\n' }

test('the text checks name the file and line', () => {
  const repo = repoWithJobs(jobsFor(TEXT_CHECKS))
  repo.stage({ ...UNTIDY, ...TIDY })
  assert.equal(problems(repo), [
    'space.c:2: trailing white space',
    'end.c:2: no newline at the end',
    'dos.c:1: line ending is not LF',
  ])
})

test('with fix, they mend those files and no others, in any encoding', () => {
  const repo = repoWithJobs(jobsFor(TEXT_CHECKS, { fix: true }))
  repo.commit('Change', { ...UNTIDY, ...TIDY, 'latin.c': Buffer.from('\xe9\xa0 ', 'latin1') })
  const expected = { 'space.c': 'a\nb\n', 'end.c': 'a\nb\n', 'dos.c': 'a\n', ...TIDY }
  for (const [path, text] of Object.entries(expected)) assert.is(repo.committed(path), text, path)
  assert.is(repo.run('git', ['show', 'HEAD:latin.c'], { encoding: 'latin1' }).stdout, '\xe9\xa0\n')
})

test('CRLF that git converts is no fault', () => {
  const repo = repoWithJobs(jobsFor(TEXT_CHECKS), { '.gitattributes': '* text=auto\n' })
  repo.stage({ 'dos.c': 'a\r\n' })
  assert.equal(problems(repo), [])
})

test('names that differ only in case, of files and of folders', () => {
  const repo = repoWithJobs(jobsFor(['case-collision']), { 'src/a': '' })
  const blob = repo.git('rev-parse', 'HEAD:a.txt')
  for (const path of ['A.txt', 'Src/b']) repo.git('update-index', '--add', '--cacheinfo', `100644,${blob},${path}`)
  assert.equal(
    problems(repo).map((line) => line.split(' are ')[0]),
    ['A.txt and a.txt', 'Src and src'],
  )
})

test('a shebang and the executable bit go together', () => {
  const repo = repoWithJobs(jobsFor(['shebang']))
  repo.write({ good: '#!/bin/sh\n', bare: 'echo\n' }, { mode: 0o755 })
  repo.write({ plain: '#!/bin/sh\n', 'lib.rs': '#![no_std]\n' })
  repo.git('add', '.')
  assert.equal(
    problems(repo).map((line) => line.split(':')[0]),
    ['bare is executable but has no #! line', 'plain has a #! line but is not executable'],
  )
})

test('protected branches and conventional messages', () => {
  const guard = jobsFor(['protected-branch'])
  const repo = repoWithHooks({ 'pre-commit': guard, 'pre-push': guard, 'commit-msg': jobsFor(['conventional-commit']) })
  assert.match(repo.tryCommit('feat: b', { 'b.txt': '' }).output, 'main is protected')
  repo.git('switch', '-qc', 'topic')
  assert.match(repo.tryCommit('Add b').output, '"Add b" does not read')
  repo.commit('feat(b)!: add it')
  repo.commit('fixup! feat(b)!: add it', { 'c.txt': '' })
  repo.addRemote()
  assert.match(repo.tryGit('push', 'origin', 'topic:main').output, 'main is protected')
  repo.git('push', 'origin', 'topic')
})

test.run()
