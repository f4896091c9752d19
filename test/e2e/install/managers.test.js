import { readdirSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { assertGuarded, installLocal, plainRepo, withPeers } from '../../support/install.js'
import { succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('other hook managers')
const RAN = 'echo ran >>../ran'
const lefthookConfig = (hook, command) => `${hook}:\n  commands:\n    note:\n      run: ${command}\n`

const MANAGERS = {
  husky: { files: { '.husky/pre-commit': `${RAN}\n` }, args: [] },
  lefthook: { files: { 'lefthook.yml': lefthookConfig('pre-commit', RAN) }, args: ['install'] },
  prek: {
    files: {
      '.pre-commit-config.yaml': `repos:\n- repo: local\n  hooks:\n  - {id: a, name: a, language: system, entry: sh -c "${RAN}"}\n`,
    },
    args: ['install'],
  },
}

function assertBothRunOnce(repo) {
  repo.write({ '../ran': '' })
  assertGuarded(repo)
  assert.is(repo.read('../ran'), 'ran\n')
}

for (const [name, { files, args }] of Object.entries(MANAGERS)) {
  test(`${name} keeps running when it came first, and when it installs itself again`, () => {
    const repo = withPeers(plainRepo(files))
    succeeded(repo.run(name, args))
    installLocal(repo)
    assertBothRunOnce(repo)
    succeeded(repo.run(name, args))
    assertBothRunOnce(repo)
    succeeded(repo.ccg('doctor'))
  })

  test(`${name} can be installed after us, and outlives our uninstall`, () => {
    const repo = withPeers(plainRepo(files))
    installLocal(repo)
    succeeded(repo.run(name, args))
    assertBothRunOnce(repo)
    succeeded(repo.ccg('uninstall'))
    repo.commit('Add', { a: 'a' })
    assert.is(repo.read('../ran'), 'ran\nran\n')
  })
}

test("lefthook's auto-sync in the middle of a commit evicts nothing for the push that follows", () => {
  const repo = withPeers(plainRepo(MANAGERS.lefthook.files))
  succeeded(repo.run('lefthook', ['install']))
  installLocal(repo)
  repo.addRemote()
  repo.stage({ 'lefthook.yml': lefthookConfig('pre-commit', RAN) + lefthookConfig('pre-push', 'echo pushing') })
  // lefthook overlooks an edit that is dated to the same second as its install.
  succeeded(repo.run('touch', ['-t', '200101010000', 'lefthook.yml']))
  repo.commit('Add')
  const { output } = succeeded(repo.tryGit('push', 'origin', 'main'))
  assert.match(output, /lefthook.*pre-push/)
  assert.match(output, /READY|CAUTION/)
  assertBothRunOnce(repo)
})

test('uninstall removes the config that --yes imported, unless the team has added it to git', () => {
  const repo = plainRepo(MANAGERS.lefthook.files)
  succeeded(repo.ccg('install', '--yes'))
  succeeded(repo.ccg('uninstall'))
  assert.not(repo.exists('.ccg'))
  succeeded(repo.ccg('install', '--yes'))
  repo.git('add', '.ccg')
  succeeded(repo.ccg('uninstall'))
  assert.match(repo.read('.ccg/config.json'), /echo ran/)
})

test('the guard runs when prek calls it as a legacy hook', () => {
  const repo = withPeers(plainRepo(MANAGERS.prek.files))
  installLocal(repo)
  repo.addRemote()
  succeeded(repo.run('prek', ['install', '--hook-type', 'pre-push']))
  assert.match(succeeded(repo.tryGit('push', 'origin', 'main')).output, /READY|CAUTION/)
})

function assertUploads(repo) {
  const remote = repo.addRemote()
  repo.git('lfs', 'track', '*.bin')
  repo.git('add', '.gitattributes')
  repo.commit('Add', { 'a.bin': 'large' })
  repo.git('push', 'origin', 'main')
  const uploaded = readdirSync(remote.path('lfs/objects'), { recursive: true }).filter((name) => name.length > 64)
  assert.is(uploaded.length, 1)
}

// https://github.com/typicode/husky/issues/1431
test('Git LFS uploads its objects when it came first, even under HUSKY=0', () => {
  const repo = plainRepo()
  repo.git('lfs', 'install')
  installLocal(repo)
  assertUploads(repo.with({ HUSKY: '0' }))
})

test('Git LFS uploads its objects when it comes later and cannot write its hooks', () => {
  const repo = plainRepo()
  installLocal(repo)
  repo.tryGit('lfs', 'install')
  assertUploads(repo)
  assert.ok(repo.exists('.git/ccg-hooks/_/post-commit'))
})

test('git lfs install --force does not switch the guard off', () => {
  const repo = plainRepo()
  installLocal(repo)
  repo.git('lfs', 'install', '--force')
  assertUploads(repo)
  succeeded(repo.ccg('doctor'))
})

test.run()
