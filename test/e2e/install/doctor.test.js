import { chmodSync, rmSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { assertGuarded, plainRepo, withPeers, writeScripts } from '../../support/install.js'
import { guardedRepo, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('doctor')
const problems = (repo, ...flags) => repo.json('doctor', ...flags).checks.filter(({ status }) => status !== 'ok')

function assertFinds(repo, check, status, pattern) {
  const found = problems(repo).find((problem) => problem.check === check)
  assert.is(found?.status, status, `${check}: ${JSON.stringify(found)}`)
  assert.match(found.detail, pattern)
  return found.fix
}

const follow = (folder, fix) => succeeded(folder.run('sh', ['-c', fix.replace(/^Run( there)?: /, '')]))

test('doctor fails before install and passes after its own advice is followed', () => {
  const repo = plainRepo()
  assert.is(repo.ccg('doctor').status, 1)
  follow(repo, assertFinds(repo, 'hooks', 'fail', /not installed/))
  assert.match(repo.git('ccg', 'doctor'), /All is in order/)
})

test('each kind of damage is named, and the fix that is given mends it', () => {
  const repo = withPeers(
    guardedRepo({ files: { 'lefthook.yml': 'pre-push:\n  commands:\n    a:\n      run: "true"\n' } }),
  )
  const damages = [
    ['hooks', 'fail', /pre-push was replaced by lefthook/, () => repo.run('lefthook', ['install'])],
    ['hooks', 'fail', /not executable/, () => chmodSync(repo.path('.git/ccg-hooks/_/pre-commit'), 0o644)],
    ['hooks', 'fail', /pre-commit is missing/, () => repo.write({ '.git/ccg-hooks/pre-commit': null })],
    ['hooks', 'fail', /chain\.sh is missing or changed/, () => repo.write({ '.git/ccg-hooks/chain.sh': '' })],
    [
      'hooks',
      'fail',
      /runs hooks from later/,
      () => repo.write({ '.git/config': '[core]\nhooksPath=later\n' }, { flag: 'a' }),
    ],
    ['runtime', 'fail', /does not start/, () => rmSync(repo.path('.git/ccg/runtime/dist'), { recursive: true })],
    ['runtime', 'fail', /hooks\/pre-commit/, () => repo.write({ '.git/ccg/runtime/hooks/pre-commit': '' })],
    ['node', 'warn', /gone/, () => repo.write({ '.git/ccg/node': '/gone\n' })],
    ['merge driver', 'fail', /merge\.ccg\.driver/, () => repo.git('config', 'merge.ccg.driver', 'true')],
  ]
  for (const [check, status, pattern, damage] of damages) {
    damage()
    follow(repo, assertFinds(repo, check, status, pattern))
  }
  assert.equal(
    problems(repo).map(({ check }) => check),
    ['other hooks'],
  )
  assert.is(repo.git('status', '--short'), '')
  assertGuarded(repo)
})

test("doctor notices HUSKY=0 in husky's init.sh, and settings that do not parse", () => {
  const repo = guardedRepo()
  repo.write({ [`${repo.env.HOME}/.config/husky/init.sh`]: 'export HUSKY=0\n', '.ccg/config.json': '{"polcy":{}}' })
  assertFinds(repo, 'hooks', 'fail', /HUSKY=0/)
  assert.match(assertFinds(repo, 'settings', 'fail', /unknown key "polcy"/), /policy/)
})

test('doctor reports a ledger that is corrupt or cannot load, with the records that wait', () => {
  const repo = guardedRepo()
  repo.write({ '.git/ccg/ledger.db': 'not a database' })
  repo.commit('Add', { a: 'a' })
  assertFinds(repo, 'ledger', 'fail', /corrupt.*records? waiting/)
  assert.is(repo.read('.git/ccg/ledger.db'), 'not a database')
  repo.write({ '.git/ccg/runtime/node_modules/better-sqlite3/build/Release/better_sqlite3.node': 'other ABI' })
  assert.match(assertFinds(repo, 'ledger', 'warn', /addon does not load/), /^Run: npm rebuild .* --prefix .* install/)
})

test('doctor names a git that is too old', () => {
  const repo = plainRepo()
  const tools = repo.at('../tools')
  writeScripts(tools, { git: `[ "$1" != version ] || exec echo git version 2.34.1\nPATH=\${PATH#*:} exec git "$@"` })
  assertFinds(repo.with({ PATH: `${tools.root}:${repo.env.PATH}` }), 'git', 'fail', /2\.39 or later.*2\.34/)
})

test('doctor lists unguarded submodules and worktrees', () => {
  const repo = guardedRepo()
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', plainRepo().root, 'my lib')
  repo.git('worktree', 'add', '-q', '../linked')
  repo.git('config', 'extensions.worktreeConfig', 'true')
  repo.at('../linked').git('config', '--worktree', 'core.hooksPath', 'own')
  follow(repo.at('my lib'), assertFinds(repo, 'submodules', 'warn', /my lib/))
  follow(repo.at('../linked'), assertFinds(repo, 'work trees', 'warn', /linked/))
  assert.equal(problems(repo), [])
})

test('doctor warns of a pre-commit config that no hook runs, and of global merge rules that the entry outranks', () => {
  const repo = guardedRepo({ files: { '.pre-commit-config.yaml': 'repos: []\n', '.gitattributes': '* merge=ccg\n' } })
  repo.write({ [`${repo.env.HOME}/.config/git/attributes`]: '*.png binary\n' })
  assertFinds(repo, 'other hooks', 'warn', /No hook runs/)
  assertFinds(repo, 'merge driver', 'warn', /outranks/)
})

test('doctor finds a job that can never run, and one that would stop its hook', () => {
  const repo = guardedRepo()
  const declare = (job) => repo.write({ '.ccg/config.json': JSON.stringify({ jobs: { 'pre-commit': { lint: job } } }) })
  declare({ run: 'true', cwd: 'sorce' })
  assertFinds(repo, 'jobs', 'warn', /"lint" has no folder sorce/)
  declare({ run: 'true', after: 'format' })
  assertFinds(repo, 'jobs', 'fail', /is after "format"/)
})

test.run()
