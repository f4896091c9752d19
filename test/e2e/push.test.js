import { rmSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { assertBlocked, recorded } from '../support/guard.js'
import { cardOf, cloneOf, guarded, publishedRepo, resultOf } from '../support/push.js'
import { FAULTY, numbered, TOKEN } from '../support/samples.js'
import { commitUnguarded, createRepo, succeeded, unhooked } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('scorecard and push')

test('the card for a good push', () => {
  const { repo } = publishedRepo()
  repo.commit('feat: add totals', {
    'src/total.js': numbered(3, '//'),
    'test/total.test.js': numbered(2, '//'),
    'README.md': '',
  })
  repo.commit('docs: explain totals', { 'README.md': '# Totals\n' })
  const { stderr } = succeeded(repo.tryGit('push', '-q'))
  const card = `
╭─ ccg push ───────────────────────────────────────────────────────────────────╮
│ main → origin/main                                         2 ahead, 0 behind │
├─ 2 commits ──────────────────────────────────────────────────────────────────┤
│ 0000000 docs: explain totals              conventional  reviewed: rules only │
│ 0000000 feat: add totals                  conventional  reviewed: rules only │
├─ Changes ────────────────────────────────────────────────────────────────────┤
│ Lines  ██████████████████████████▒▒▒▒ +6 -1                                  │
│ Files  1 docs, 1 code, 1 test                                                │
│ Risk   ░░░░░░░░░░░░░░░░░░░░░░░░░░░░░░ 0/100                                  │
├─ Checks ─────────────────────────────────────────────────────────────────────┤
│ ✔ Conventional messages  all conventional                                    │
│ ✔ Tests with code        1 code file, 1 test file                            │
│ ✔ No sensitive files     none, and no secrets                                │
│ ✔ Up to date             nothing to pull                                     │
│ ✔ Risk under 80          0 of 100                                            │
├──────────────────────────────────────────────────────────────────────────────┤
│ READY                                                        no check failed │
╰──────────────────────────────────────────────────────────────────────────────╯
`
  assert.fixture(stderr.replace(/\b[0-9a-f]{7}\b/g, '0000000'), card.slice(1))
  assert.is(recorded(repo, 'push')[0].decision, 'allowed')
})

test('a secret that was added and removed again blocks until it is dismissed', () => {
  const { repo, remote } = publishedRepo()
  repo.commit(`Try ${TOKEN}`, { 'leak.js': FAULTY }, '--no-verify')
  const guilty = repo.git('rev-parse', '--short=7', 'HEAD')
  repo.commit('Remove the key', { 'leak.js': null })
  const { output } = assertBlocked(repo.tryGit('push'), `git rebase -i ${guilty}~`)
  assert.match(output, /NOT RECOMMENDED/)
  assert.not.match(output + repo.ccg('export').stdout, TOKEN)
  assert.is(remote.git('rev-list', '--count', 'main'), '1')

  succeeded(repo.ccg('dismiss', .../dismiss (\w+) (\w+)/.exec(output).slice(1)))
  assert.match(succeeded(repo.tryGit('push')).output, /2 dismissed findings/)
})

test("a secret in a commit's or a tag's message blocks", () => {
  const { repo } = publishedRepo()
  repo.git('tag', '-am', `Release\n\nBuilt with ${TOKEN}`, 'v1')
  assertBlocked(repo.tryGit('push', 'origin', 'v1'), /tag message:3 +GitHub token.*Leave out the tag/s)
  repo.commit(`Fix the job\n\nIt ran with ${TOKEN}`, { 'a.md': 'x\n' })
  const { output } = assertBlocked(repo.tryGit('push'), /commit message:3 +GitHub token.*git rebase -i/s)
  assert.not.match(output + repo.ccg('export').stdout, TOKEN)
  assert.not.match(output, 'husky')
})

test('a push with no work tree is scanned like any other', () => {
  const { repo, remote } = publishedRepo()
  repo.git('clone', '-q', '--bare', remote.root, '../bare.git')
  const bare = repo.at('../bare.git')
  bare.git('worktree', 'add', '-q', '../tree', 'main')
  const tree = guarded(repo.at('../tree'))
  tree.commit('Clean', { 'a.md': 'x\n' })
  assert.match(succeeded(bare.tryGit('push', 'origin', 'main')).output, /reviewed: rules only.*READY/s)
  for (const checkout of [tree, repo]) commitUnguarded(checkout, 'Leak', { 'leak.js': FAULTY })
  for (const place of [bare, repo.at('.git')]) assertBlocked(place.tryGit('push', 'origin', 'main:leak'), /leak\.js:1/)
})

test('a finding from a dry run can be dismissed', () => {
  const { repo } = publishedRepo()
  commitUnguarded(repo, 'Leak', { 'leak.js': FAULTY })
  succeeded(repo.ccg('dismiss', cardOf(repo).findings[0].id))
  succeeded(repo.tryGit('push'))
})

test('with no terminal a sensitive file blocks, and three failed checks do not', () => {
  const { repo } = publishedRepo()
  commitUnguarded(repo, 'WIP', { 'auth/login.js': numbered(400), 'billing/refund.js': 'x\n' })
  assert.match(succeeded(repo.tryGit('push')).output, /NOT RECOMMENDED +3 of 5/)
  commitUnguarded(repo, 'Settings', { '.env': 'DB_PASSWORD=weak\n' })
  assertBlocked(repo.tryGit('push'), /Sensitive files[^\n]*\n│ \.env /)
})

test('a secret slipped into a merge commit blocks', () => {
  const { repo } = publishedRepo()
  repo.git('checkout', '-qb', 'side')
  commitUnguarded(repo, 'Side', { 'side.md': 'x\n' })
  repo.git('checkout', '-q', 'main')
  unhooked(repo, 'merge', '--no-ff', '--no-commit', 'side')
  commitUnguarded(repo, 'Merge side', { 'leak.js': FAULTY })
  assertBlocked(repo.tryGit('push'), /Merge side +unreviewed/)
})

test('a rule that is off shows as not checked', () => {
  const { repo } = publishedRepo()
  commitUnguarded(repo, 'Leak', { 'leak.js': FAULTY })
  assert.is(resultOf(cardOf(repo.with({ CCG_RULES_OFF: 'secret' })), 'No sensitive'), 'skip')
})

test('only a repository that uses conventional commits is marked down for others', () => {
  const { repo } = publishedRepo()
  const commit = (message) => unhooked(repo, 'commit', '--allow-empty', '-qm', message)
  commit('net/http: fix a race')
  assert.is(cardOf(repo).readiness, 'READY')
  assert.is(resultOf(cardOf(repo.with({ CCG_CONVENTIONAL: 'always' })), 'Conventional'), 'fail')
  for (let n = 0; n < 5; n++) commit(`fix: fault ${n}`)
  unhooked(repo, 'push', '-q')
  for (let n = 0; n < 8; n++) commit(`Stuff ${n}`)
  assert.is(resultOf(cardOf(repo), 'Conventional'), 'fail')
})

test('what a merge of the main branch brings along is not counted', () => {
  const { repo } = publishedRepo()
  repo.git('checkout', '-qb', 'topic')
  commitUnguarded(repo, 'Earlier', { 'earlier.md': 'x\n' })
  repo.git('checkout', '-q', 'main')
  commitUnguarded(repo, 'Theirs', { 'theirs.js': numbered(50) })
  unhooked(repo, 'push', '-q', '--all')
  repo.git('checkout', '-q', 'topic')
  unhooked(repo, 'merge', '--no-edit', 'main')
  commitUnguarded(repo, 'Mine', { 'mine.md': 'x\n' })
  assert.equal(
    cardOf(repo, 'origin', 'topic').files.map(({ path }) => path),
    ['mine.md'],
  )
})

test('a ledger that cannot be read changes no decision', () => {
  const { repo } = publishedRepo()
  repo.commit('Add a page', { 'page.md': 'x\n' })
  rmSync(repo.path('.git/ccg/ledger.db-wal'), { force: true })
  repo.write({ '.git/ccg/ledger.db': 'not a database'.repeat(100) })
  assert.match(succeeded(repo.tryGit('push')).output, /Add a page +not checked.*READY/s)
  commitUnguarded(repo, 'Leak', { 'leak.js': FAULTY })
  const { output } = assertBlocked(repo.tryGit('push'), /Push blocked/)
  succeeded(repo.ccg('dismiss', /dismiss (\w+)/.exec(output)[1]))
  succeeded(repo.tryGit('push'))
})

test('ccg push draws one card, pushes and sets the upstream', () => {
  const { repo, remote } = publishedRepo()
  repo.git('checkout', '-qb', 'topic')
  commitUnguarded(repo, 'Add a page', { 'page.md': 'x\n' })
  succeeded(repo.ccg('push', '--dry-run'))
  assert.is(remote.git('branch', '--list', 'topic'), '')
  assert.is(succeeded(repo.ccg('push')).output.match(/READY/g).length, 1)
  assert.is(repo.git('rev-parse', '@{upstream}'), repo.git('rev-parse', 'HEAD'))
  assert.is(recorded(repo, 'push').length, 1)
  assert.match(succeeded(repo.ccg('push')).stdout, /up to date/)
})

test('ccg push guards a clone with no hooks, and never forces', () => {
  const { repo, remote } = publishedRepo()
  const other = cloneOf(remote)
  other.commit('Leak', { 'leak.js': FAULTY })
  assertBlocked(other.ccg('push', '--yes'), /Push blocked/)
  other.commit('Theirs', { 'leak.js': 'clean\n' }, '--amend')
  assert.is(other.json('push').pushed, true)

  commitUnguarded(repo, 'Ours', { 'ours.md': 'x\n' })
  repo.git('fetch', '-q')
  const { status, output } = repo.ccg('push')
  assert.is(status, 3)
  assert.match(output, /1 ahead, 1 behind.*rejected/s)
  assert.is(remote.git('log', '-1', '--format=%s'), 'Theirs')
})

test('ccg push with nowhere to push says why', () => {
  const { status, stderr } = createRepo({ files: { a: 'a\n' } }).ccg('push')
  assert.is(status, 3)
  assert.match(stderr, /No configured push destination/)
})

test.run()
