import { readdirSync, renameSync, rmSync, symlinkSync } from 'node:fs'
import Database from 'better-sqlite3'
import * as assert from 'uvu/assert'
import { SQLITE_ADDON } from '../../src/ledger/addon.ts'
import { MIGRATIONS } from '../../src/ledger/migrations.ts'
import { drainSpool, spool, spooledFiles } from '../../src/ledger/spool.ts'
import { assertBlocked, recorded } from '../support/guard.js'
import { FAULTY } from '../support/samples.js'
import { guardedRepo, scratch, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('ledger')
const LEDGER = '.git/ccg/ledger.db'

test('log lists what happened, by path too, and show opens it', () => {
  const repo = guardedRepo()
  repo.commit('Add', { 'src/a.js': 'let a\n' })
  repo.commit('Add', { 'src-old/b.js': 'let b\n' })
  repo.with({ CCG_COMMIT_FORCE: '1' }).commit('Add', { 'c.js': FAULTY })
  assert.match(repo.ccg('log').stdout, /^.*forced.*\n.*fix-required.*c\.js\n.*merge.*b\.js\n.*merge.*a\.js\n$/)
  assert.is(repo.json('log', '-n', '1').length, 1)

  const [only, ...others] = repo.at('src').json('log', '.')
  assert.equal([only.record.files[0].path, others], ['src/a.js', []])
  assert.equal(repo.json('show', only.record.id.slice(0, 8)), only)
  assert.equal(repo.json('show', 'HEAD~2'), only)
  const [finding] = repo.json('show').record.findings
  assert.match(repo.ccg('show', finding.id).stdout, 'c.js:1')
  assert.is(repo.ccg('show', "x' OR 1=1 --").status, 2)
})

test('each review gets a Markdown report in which names stay text', () => {
  const repo = guardedRepo()
  assertBlocked(repo.tryCommit('Add', { '<b>[x](y).js': FAULTY }))
  const [name] = readdirSync(repo.path('.ccg/reports')).filter((file) => file.endsWith('.md'))
  const report = repo.read(`.ccg/reports/${name}`)
  assert.match(report, /^# Review \w+: fix-required/)
  assert.match(report, '\\<b\\>\\[x\\](y).js:1')
  assert.is(repo.ccg('show', '--markdown').stdout, report)
})

test('reports can be moved or switched off, and never follow a link', () => {
  const repo = guardedRepo()
  repo.with({ CCG_NO_REPORT: '1' }).commit('Add', { 'a.js': 'let a\n' })
  repo.write({ 'notes/mine.md': 'mine\n' })
  repo.with({ CCG_REPORT_DIR: 'notes' }).commit('Add', { 'b.js': 'let b\n' })
  assert.is(repo.git('status', '--porcelain', '-uall'), '?? notes/mine.md')
  assert.not(repo.exists('.ccg'))
  symlinkSync('../home', repo.path('.ccg'))
  assert.match(repo.commit('Add', { 'c.js': 'let c\n' }).output, /symbolic link/)
  assert.not(repo.exists('../home/reports'))
})

const FAULTS = {
  locked(repo) {
    const holder = new Database(repo.path(LEDGER))
    holder.exec('BEGIN EXCLUSIVE')
    return () => holder.close()
  },
  corrupt(repo) {
    renameSync(repo.path(LEDGER), repo.path('../saved.db'))
    repo.write({ [LEDGER]: 'not a database '.repeat(100) })
    return () => {
      assert.match(repo.ccg('log').stderr, /corrupt[\s\S]*Move/)
      assert.is(repo.read(LEDGER), 'not a database '.repeat(100))
      renameSync(repo.path('../saved.db'), repo.path(LEDGER))
    }
  },
  unloadable(repo) {
    const addon = `.git/ccg/runtime/node_modules/${SQLITE_ADDON}`
    rmSync(repo.path(addon))
    repo.write({ [addon]: 'built for another Node' })
    return () => {}
  },
  newer(repo) {
    const setVersion = (version) => new Database(repo.path(LEDGER)).exec(`PRAGMA user_version = ${version}`).close()
    setVersion(MIGRATIONS.length + 1)
    return () => setVersion(MIGRATIONS.length)
  },
}
for (const [name, breakLedger] of Object.entries(FAULTS)) {
  test(`a ledger that is ${name} changes no verdict, and catches up`, () => {
    const repo = guardedRepo()
    repo.commit('Before', { 'a.js': 'let a\n' })
    const mend = breakLedger(repo)
    const [id] = /(?<=ccg dismiss )\w+/.exec(assertBlocked(repo.tryCommit('Add', { 'b.js': FAULTY })).output)
    succeeded(repo.ccg('dismiss', id))
    repo.commit('Add')
    mend()
    const reviews = recorded(repo, 'review').sort((a, b) => a.ts.localeCompare(b.ts))
    assert.equal(
      reviews.map(({ verdict }) => verdict),
      ['merge', 'fix-required', 'merge'],
    )
    assert.is(recorded(repo, 'dismissal').length, 1)
  })
}

test('a waiting record that cannot be stored holds up no other, and one that is renewed meanwhile stays', () => {
  const repo = { commonDir: scratch() }
  const record = { id: 'a', ts: new Date().toISOString() }
  for (const kind of ['resolution', 'of-a-newer-release']) spool(repo, { kind, record })
  const stored = []
  drainSpool(repo, (entries) => {
    stored.push(...entries)
    spool(repo, { kind: 'resolution', record: { ...record, decision: 'undone' } })
  })
  drainSpool(repo, (entries) => stored.push(...entries))
  assert.equal(
    stored.map((entry) => entry.record.decision),
    [undefined, 'undone'],
  )
  assert.is(spooledFiles(repo).length, 1)
})

test('a new ledger is in WAL mode at the current version', () => {
  const repo = guardedRepo()
  repo.commit('Add', { 'a.js': 'let a\n' })
  const ledger = new Database(repo.path(LEDGER))
  const pragmas = ['journal_mode', 'user_version'].map((name) => ledger.pragma(name, { simple: true }))
  assert.equal(pragmas, ['wal', MIGRATIONS.length])
})

test.run()
