import { truncateSync } from 'node:fs'
import { globSync } from 'tinyglobby'
import * as assert from 'uvu/assert'
import { assertBlocked, countNodeStarts, recorded } from '../support/guard.js'
import { DOUBTFUL, FAULTY, OTHER_TOKEN, TOKEN } from '../support/samples.js'
import { createRepo, guardedRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('gate')
const policy = (settings) => JSON.stringify({ policy: settings })

test('a clean commit passes with one line, one Node start and a clean work tree', () => {
  const repo = guardedRepo()
  let output
  assert.is(
    countNodeStarts(repo, (probed) => ({ output } = probed.commit('Add', { 'a.js': 'let a\n' }))),
    1,
  )
  const ours = output.split('\n').filter((line) => line.includes('ccg'))
  assert.is(ours.length, 1)
  assert.match(ours[0], /^ccg ✔ merge · 1 file \+1 -0 · risk \d+ · rules only$/)
  assert.is(repo.git('status', '--porcelain'), '')
  const state = JSON.parse(repo.read('.git/ccg/last-review.json'))
  for (const key of ['ts', 'diff_hash', 'diff_source', 'verdict', 'classification', 'mode']) assert.ok(state[key], key)
})

test('a block names the file, line, reason and way forward, and never the secret', () => {
  const repo = guardedRepo()
  const { output } = assertBlocked(repo.tryCommit('Add', { 'src/a.js': `\n${FAULTY}` }))
  assert.match(output, /src\/a\.js:2 +GitHub/)
  assert.match(output, /ccg dismiss [0-9a-f]{8}/)
  assert.not.match(output, TOKEN)
  assert.is(repo.run('grep', ['-rlF', TOKEN, '.ccg', '.git/ccg']).stdout, '')
  assert.is(repo.git('rev-list', '--count', 'HEAD'), '1')
})

test('a key that merely lies in the environment earns one hint', () => {
  const repo = guardedRepo().with({ OPENAI_API_KEY: 'ambient' })
  assert.match(repo.commit('Add', { 'a.js': 'let a\n' }).output, /rules only\n.*CCG_PROVIDERS.*\n/)
  assert.not.match(repo.commit('Add', { 'b.js': 'let b\n' }).output, 'CCG_PROVIDERS')
})

test('discuss passes and shows why, unless CCG_GATE_DISCUSS is block', () => {
  const repo = guardedRepo()
  assertBlocked(
    repo.with({ CCG_GATE_DISCUSS: 'BLOCK' }).tryCommit('Add', { 'a.test.js': DOUBTFUL }),
    /CCG_GATE_DISCUSS/,
  )
  assert.match(repo.commit('Add').output, /a\.test\.js:1[\s\S]*! discuss/)
})

test('a reviewed change is committed without Node and without a second review', () => {
  const repo = guardedRepo()
  repo.write({ 'a.js': 'let a\n' })
  succeeded(repo.ccg('review'))
  assert.is(
    countNodeStarts(repo, (probed) => assert.match(probed.commit('Add', { 'a.js': 'let a\n' }).output, /on record/)),
    0,
  )
  assert.is(recorded(repo, 'review').length, 1)
  assert.equal(recorded(repo, 'bypass'), [])
})

const VOIDERS = {
  content: (repo) => repo.stage({ 'a.js': 'let b\n' }),
  base(repo) {
    const other = repo.with({ GIT_INDEX_FILE: repo.path('../empty-index') })
    repo.git('reset', '--soft', repo.git('commit-tree', '-m', 'Other', other.git('write-tree')))
  },
  'policy in the environment': (repo) => repo.with({ CCG_GATE_DISCUSS: 'block' }),
  "policy in the user's file": (repo) => void repo.ccg('config', 'set', 'CCG_GATE_DISCUSS', 'block'),
  "policy in the repository's file": (repo) =>
    repo.write({ '.ccg/config.json': policy({ CCG_GATE_DISCUSS: 'block' }) }),
}
for (const [what, change] of Object.entries(VOIDERS)) {
  test(`a record is void once its ${what} differs`, () => {
    const repo = guardedRepo().with({ CCG_GATE_STRICT: '1' })
    repo.write({ '.ccg/config.json': '{}' })
    repo.stage({ 'a.js': 'let a\n' })
    succeeded(repo.ccg('review'))
    const changed = change(repo) ?? repo
    assertBlocked(changed.tryCommit('Add'), /no review[\s\S]*ccg review/)
    succeeded(changed.ccg('review'))
    changed.commit('Add')
  })
}

test('damaged bytecode is passed over', () => {
  const repo = guardedRepo()
  assertBlocked(repo.tryCommit('Add', { 'a.js': FAULTY }))
  const cached = globSync('.git/ccg/runtime/bytecode/**', { cwd: repo.root, absolute: true })
  assert.ok(cached.length > 0)
  for (const file of cached) truncateSync(file, 100)
  assertBlocked(repo.tryCommit('Add', { 'b.js': FAULTY }))
})

test('a damaged record is reviewed again', () => {
  const repo = guardedRepo()
  assertBlocked(repo.tryCommit('Add', { 'a.js': FAULTY }))
  const state = JSON.parse(repo.read('.git/ccg/last-review.json'))
  for (const damaged of ['{"ts', JSON.stringify({ ...state, review: { verdict: 'merge' } })]) {
    repo.write({ '.git/ccg/last-review.json': damaged })
    assertBlocked(repo.tryCommit('Add'))
  }
})

test('forced and skipped commits are recorded as such', () => {
  const repo = guardedRepo()
  assert.match(repo.with({ CCG_COMMIT_FORCE: 'on' }).commit('Force', { 'a.js': FAULTY }).output, /forced/)
  const forcedTree = repo.git('rev-parse', 'HEAD^{tree}')
  repo.commit('Skip', { 'b.js': FAULTY }, '--no-verify')
  repo.with({ CCG_REVIEW: 'disabled' }).commit('Off', { 'c.js': FAULTY })
  const bypasses = recorded(repo, 'bypass')
  assert.equal(
    bypasses.map(({ kind }) => kind),
    ['forced', 'skipped', 'skipped'],
  )
  assert.is(bypasses[0].tree, forcedTree)
  assert.is(bypasses[0].review, recorded(repo, 'review')[0].id)
  assert.match(bypasses[1].reason, /no-verify/)
})

test('a commit cannot switch off its own review, but may once that is committed', () => {
  const repo = guardedRepo()
  const off = { '.ccg/config.json': policy({ CCG_REVIEW: 'off' }) }
  assertBlocked(repo.tryCommit('Both', { ...off, 'a.js': FAULTY }))
  repo.git('reset', '-q', 'a.js')
  assert.match(repo.commit('Loosen').output, /CCG_REVIEW[\s\S]*discuss/)
  assert.match(repo.commit('Add', { 'a.js': FAULTY }).output, /skipped/)
})

test('dismiss silences one finding, wherever its line moves, until it is undone', () => {
  const repo = guardedRepo()
  const [id] = /(?<=ccg dismiss )\w+/.exec(repo.tryCommit('Add', { 'a.js': FAULTY }).output)
  succeeded(repo.ccg('dismiss', id, '--reason', `revoked ${TOKEN}`))
  assert.equal(
    repo.json('dismiss', '--list').map(({ finding }) => finding),
    [id],
  )
  assert.not.match(repo.read('.git/ccg/dismissals.jsonl'), TOKEN)
  assert.match(succeeded(repo.ccg('review')).output, 'risk 5 ')
  succeeded(repo.ccg('dismiss', id, '--undo'))
  assertBlocked(repo.tryCommit('Add'), /risk 85 /)
  succeeded(repo.ccg('dismiss', id))
  assertBlocked(repo.tryCommit('Add', { 'a.js': FAULTY.replace(TOKEN, OTHER_TOKEN) }))
  assert.match(repo.commit('Add', { 'a.js': `// moved\n${FAULTY}` }).output, 'risk 5 ')
  assert.is(repo.ccg('dismiss', '00000000').status, 2)
})

test('a wrong setting stops the commit with its name, and --no-verify still works', () => {
  const repo = guardedRepo().with({ CCG_GATE_DISCUSS: 'maybe' })
  assertBlocked(
    repo.tryCommit('Add', { 'a.js': 'let a\n' }),
    /CCG_GATE_DISCUSS in the environment: expected one of allow, block/,
  )
  repo.commit('Add', undefined, '--no-verify')
  assert.is(recorded(repo, 'bypass').length, 1)
})

test('ccg commit stages everything, and leaves the index alone when blocked', () => {
  const repo = guardedRepo()
  repo.stage({ 'part.js': 'let staged\n' })
  repo.write({ 'part.js': 'let staged\nlet more\n', 'new.js': FAULTY, 'README.md': null })
  const before = repo.git('ls-files', '--stage')
  assertBlocked(repo.ccg('commit', 'Add all'))
  assert.is(repo.git('ls-files', '--stage'), before)

  repo.write({ 'new.js': 'let fine\n' })
  succeeded(repo.ccg('commit', '--', '-Add $(all)'))
  assert.is(repo.git('log', '-1', '--format=%s'), '-Add $(all)')
  assert.is(repo.git('ls-tree', '--name-only', 'HEAD'), 'new.js\npart.js')
  assert.is(repo.git('status', '--porcelain'), '')
})

test('ccg commit takes only what is staged with CCG_NO_AUTO_ADD', () => {
  const repo = guardedRepo().with({ CCG_NO_AUTO_ADD: '1' })
  repo.stage({ 'a.js': 'let a\n' })
  repo.write({ 'b.js': FAULTY })
  succeeded(repo.ccg('commit', '-m', 'Add a'))
  assert.is(repo.git('status', '--porcelain'), '?? b.js')
})

test('ccg commit gates where no hook is installed', () => {
  const repo = createRepo()
  repo.write({ 'a.js': FAULTY })
  assertBlocked(repo.ccg('commit', 'Add'))
  repo.write({ 'a.js': 'let a\n' })
  succeeded(repo.ccg('commit', 'Add'))
  assert.is(repo.git('status', '--porcelain'), '')
})

test.run()
