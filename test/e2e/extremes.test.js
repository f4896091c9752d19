// Input that once took gigabytes, hours or the stack. scripts/bench/extremes.ts has the full sizes.
import { readdirSync, writeFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { TooIntricate, withinTime } from '../../src/text.ts'
import { randomText } from '../support/random-text.js'
import { createRepo, guardedRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('extreme input')
const lines = (count, line) => Array.from({ length: count }, (_, at) => `${line(at)}\n`).join('')
const BOMB = `a0: &a0 x\n${lines(40, (at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}, *a${at}]`)}`
const inLatin1 = (repo, name) => Buffer.from(repo.path(name), 'latin1')

test('a pattern that would run for ever is stopped', () => {
  const text = `${'a'.repeat(30_000)}!`
  assert.throws(
    () => withinTime(text, () => /^(a+)+$/.test(text), 10),
    (error) => error instanceof TooIntricate,
  )
})

test('a commit of source that made patterns backtrack ends, and a flood of findings is cut and says so', () => {
  const repo = guardedRepo()
  const keys = (file) => [`keys/${file}.txt`, lines(900, (at) => `ghp_${randomText(36, `${file} ${at}`)}`)]
  const blocked = repo.tryCommit('Add', {
    'a.ts': `const a = "${'\\\r'.repeat(200)}\n`,
    'A.java': `class A { void checkServerTrusted(B b) { ${'//  '.repeat(60)}\nf(); } }\n`,
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map(keys)),
  })
  assert.is(blocked.status, 1)
  const { findings, skipped } = JSON.parse(repo.read('.git/ccg/last-review.json')).review
  assert.is(findings.filter(({ severity }) => severity === 'critical').length, 5000)
  assert.equal(
    skipped.map(({ file }) => file),
    ['keys/6.txt'],
  )
})

test('a lock file is read under any name, and one that would not fit in memory is listed as not checked', () => {
  const repo = createRepo({ files: { 'a.txt': 'a\n' } })
  writeFileSync(inLatin1(repo, 'requirements-é.txt'), 'flask==3.0.0\n')
  repo.write({ 'pnpm-lock.yaml': `${BOMB}lockfileVersion: *a40\n`, 'uv.lock': `[${'a.'.repeat(800_000)}a]\n` })
  const { changes, notChecked } = repo.json('deps', '--worktree')
  assert.equal(
    changes.map(({ name }) => name),
    ['flask'],
  )
  assert.equal(
    notChecked.map(({ reason }) => reason),
    ['it holds a YAML anchor', 'it has too many parts to fit in memory'],
  )
})

test('settings that nest or repeat without end are refused by name', () => {
  const repo = createRepo({ files: { 'lefthook.yml': `${BOMB}pre-commit:\n  jobs: [{name: *a40, run: b}]\n` } })
  assert.match(repo.json('import').notCarried[0], 'lefthook.yml: could not be read: its aliases')
  repo.write({ '.ccg/config.json': '['.repeat(100_000) })
  assert.is(repo.ccg('review').stderr, 'ccg: .ccg/config.json is nested too deeply to read.\n')
})

test('a file that grows past what is parsed does not seem to have lost its functions', () => {
  const code = 'export function a() {}\n'
  const repo = createRepo({ files: { 'a.js': code } })
  repo.write({ 'a.js': code + '// more\n'.repeat(2_200_000) })
  const { symbols, files } = repo.json('changes', '--worktree')
  assert.equal([symbols, files.length], [[], 1])
})

test('code that lies too deep for the security rules is listed, and the rest is still judged', () => {
  const repo = createRepo({ files: { 'a.txt': 'a\n' } })
  const call = 'eval(req.query.a)\n'
  repo.stage({ 'a.js': `${call}${'{\n'.repeat(600)}${call}${'}'.repeat(600)}\n` })
  for (const command of ['sast', 'review']) {
    const { findings, skipped } = repo.json(command, '--staged')
    assert.equal([findings.length, skipped.length], [1, 1])
  }
})

test('JSON output holds no character that a terminal obeys, and still gives the name', () => {
  const name = 'a\x9b2J\u202e.txt'
  const repo = createRepo({ files: { [name]: 'a\n' } })
  const { stdout } = repo.ccg('review', '--json')
  assert.is(JSON.parse(stdout).files[0].path, name)
  assert.not.match(stdout + repo.ccg('export').stdout, /[\x9b\u202e]/)
})

test('conflicts in deep code or under a name that is not UTF-8 stay open, and gain no second file', () => {
  const repo = guardedRepo()
  const commitOn = (branch, start) => {
    repo.git('switch', '-qC', branch, start)
    writeFileSync(inLatin1(repo, 'é.txt'), `${branch}\n`)
    repo.write({
      'a.js': `${branch === 'main' ? '' : `function ${branch}() {}\n`}\n\n\na${'.b()'.repeat(9000)}.(${'.c'.repeat(9000)}\n`,
    })
    repo.git('add', '--all')
    repo.git('commit', '-nqm', branch)
  }
  for (const branch of ['main', 'theirs', 'ours']) commitOn(branch, 'main')
  assert.not.match(repo.tryGit('merge', 'theirs').output, 'RangeError')
  assert.match(repo.ccg('resolve', '--ours').output, 'its name is not UTF-8')
  assert.is(readdirSync(repo.root).filter((name) => name.endsWith('.txt')).length, 1)
})

test.run()
