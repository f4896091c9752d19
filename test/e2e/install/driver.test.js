import { renameSync, rmSync, symlinkSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { diverge, plainRepo } from '../../support/install.js'
import { numbered } from '../../support/samples.js'
import { guardedRepo, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('registering the merge driver')
const APART = [numbered(9), `ours\n${numbered(9)}`, `${numbered(9)}theirs\n`]
const MERGED = `ours\n${numbered(9)}theirs\n`
const CLASHING = ['base\n', 'ours\n', 'theirs\n']
const mergeAttribute = (repo, path) => repo.git('check-attr', 'merge', '--', path).split(': ').at(-1)

function assertOurDriverRuns(folder, runtime) {
  folder.write({ [`${runtime}/hooks/merge-driver`]: 'echo "driven $5" >"$2"' })
  folder.git('merge', 'other')
  assert.is(folder.read('a b.txt'), 'driven a b.txt\n')
}

test('every existing rule wins over the entry: binary, LFS, union, macros and nested files', () => {
  const rules = '\uFEFF*.png binary\r\n[attr]log merge=union\r\nCHANGES log\r\n*.psd merge=lfs\r\n*.lock -merge'
  const repo = plainRepo({ '.gitattributes': rules, 'docs/.gitattributes': '*.md merge=ours\n' })
  succeeded(repo.ccg('install'))
  const paths = ['a.png', 'CHANGES', 'a.psd', 'a.lock', 'docs/a.md', 'a.js']
  assert.equal(
    paths.map((path) => mergeAttribute(repo, path)),
    ['unset', 'union', 'lfs', 'unset', 'ours', 'ccg'],
  )
  assert.not.match(repo.read('.gitattributes'), /[^\r]\n/)

  repo.write({ '.gitattributes': `${repo.read('.gitattributes')}\r\n*.new text` })
  succeeded(repo.ccg('uninstall'))
  assert.is(repo.read('.gitattributes'), `${rules}\r\n*.new text`)
})

test('with --local, existing rules win too', () => {
  const repo = guardedRepo({ files: { '.gitattributes': 'CHANGES merge=union\n' } })
  diverge(repo, 'CHANGES', CLASHING)
  repo.git('merge', 'other')
  assert.is(repo.read('CHANGES'), 'ours\ntheirs\n')
})

test("no entry is written where it would outrank the user's global rules or default driver", () => {
  const repo = plainRepo()
  repo.write({ [`${repo.env.HOME}/.config/git/attributes`]: '*.log merge=union\n' })
  assert.match(succeeded(repo.ccg('install')).stdout, /left alone/)
  assert.is(mergeAttribute(repo, 'a.log'), 'union')

  const other = plainRepo()
  other.git('config', 'merge.default', 'union')
  succeeded(other.ccg('install'))
  assert.not(other.exists('.gitattributes'))
  succeeded(other.ccg('uninstall'))
  assert.is(other.git('config', 'merge.default'), 'union')
})

test('a .gitattributes that is a link, or outside a sparse checkout, is not written', () => {
  const repo = plainRepo({ '.gitattributes': '*.png binary\n' })
  repo.git('sparse-checkout', 'set', '--no-cone', '/README.md')
  assert.match(succeeded(repo.ccg('install')).stdout, /not\s+checked\s+out/)
  symlinkSync('README.md', repo.path('.gitattributes'))
  succeeded(repo.ccg('install'))
  assert.is(repo.read('README.md'), '# Test\n')
})

test('the driver is found after the repository moves', () => {
  const repo = guardedRepo()
  diverge(repo, 'a b.txt', APART)
  renameSync(repo.root, repo.path('../moved'))
  assertOurDriverRuns(repo.at('../moved'), '.git/ccg/runtime')
})

test('the driver is found from a linked worktree', () => {
  const repo = guardedRepo()
  diverge(repo, 'a b.txt', APART)
  repo.git('worktree', 'add', '-q', '../linked')
  assertOurDriverRuns(repo.at('../linked'), repo.path('.git/ccg/runtime'))
})

// https://github.com/jonatanpedersen/git-json-merge/issues/22
test('with the runtime gone, git merges by lines, marks conflicts and says why', () => {
  const repo = guardedRepo()
  repo.commit('Base', { 'b.txt': CLASHING[0] })
  diverge(repo, 'a.txt', APART)
  repo.commit('Ours', { 'b.txt': CLASHING[1] })
  repo.git('checkout', '-q', 'other')
  repo.commit('Theirs', { 'b.txt': CLASHING[2] })
  repo.git('checkout', '-q', 'main')
  rmSync(repo.path('.git/ccg'), { recursive: true })
  assert.match(repo.tryGit('merge', 'other').stderr, /merge driver is gone/)
  assert.is(repo.read('a.txt'), MERGED)
  assert.is(repo.read('b.txt'), '<<<<<<< ours\nours\n=======\ntheirs\n>>>>>>> theirs\n')
})

// https://github.com/xroche/httrack/issues/1037
test("a clone without ccg-hooks merges as usual, and a teammate's uninstall leaves the team's entry", () => {
  const repo = plainRepo()
  succeeded(repo.ccg('install'))
  repo.git('add', '.gitattributes')
  diverge(repo, 'a.txt', APART)
  repo.git('clone', '-q', '.', '../clone')
  const clone = repo.at('../clone')
  assert.not.match(succeeded(clone.tryGit('merge', 'origin/other')).output, /ccg/)
  assert.is(clone.read('a.txt'), MERGED)
  succeeded(clone.ccg('install'))
  succeeded(clone.ccg('uninstall'))
  assert.is(clone.git('status', '--short'), '')
})

test.run()
