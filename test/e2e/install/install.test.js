import { cpSync, readdirSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import * as assert from 'uvu/assert'
import { countNodeStarts, recorded } from '../../support/guard.js'
import {
  assertGuarded,
  assertUnguarded,
  installLocal,
  plainRepo,
  snapshot,
  withOnly,
  writeScripts,
} from '../../support/install.js'
import { FAULTY } from '../../support/samples.js'
import { createRepo, guardedRepo, packageFolder, scratch, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('install')
const BASICS = ['git', 'sh', 'cat', 'grep']

/** A copy of the package whose only dependency is husky. */
function copyPackage(target) {
  cpSync(packageFolder, target, { recursive: true, filter: (path) => path !== join(packageFolder, 'node_modules') })
  cpSync(join(packageFolder, 'node_modules/husky'), join(target, 'node_modules/husky'), { recursive: true })
  return join(target, 'dist/ccg.cjs')
}

// https://github.com/typicode/husky/issues/1569
test('install needs no package.json, says what it changed, and changes nothing the second time', () => {
  const repo = plainRepo()
  const { stdout } = succeeded(repo.ccg('install'))
  for (const part of [/pre-commit, prepare-commit-msg, post-merge, pre-push/, /merge driver/, /\.gitattributes/]) {
    assert.match(stdout, part)
  }
  assert.is(repo.git('status', '--short'), '?? .gitattributes')
  const installed = snapshot(repo.root)
  assert.equal(repo.json('install'), { changes: [] })
  assert.equal(snapshot(repo.root), installed)
  assertGuarded(repo)
})

// https://github.com/typicode/husky/issues/849
test('uninstall restores every byte, and the hooks that ran before run again', () => {
  const repo = plainRepo({ '.gitattributes': '*.png binary' })
  writeScripts(repo, { '.githooks/pre-commit': 'echo mine' })
  repo.git('config', 'include.path', 'other')
  repo.git('config', 'core.hooksPath', '.githooks')
  const before = snapshot(repo.root)
  succeeded(repo.ccg('install'))
  assert.match(repo.git('ccg', 'uninstall'), /Uninstalled/)
  assert.equal(snapshot(repo.root), before)
  assert.equal(repo.json('uninstall'), { changes: [] })
  assert.match(repo.commit('Add', { a: 'a' }).output, /mine/)
  assertUnguarded(repo)
})

test('a personal config written by hand is ignored, also after uninstall', () => {
  const repo = guardedRepo()
  repo.write({ '.ccg/config.local.json': '{}' })
  assert.is(repo.git('status', '--short'), '')
  succeeded(repo.ccg('uninstall'))
  assert.is(repo.git('status', '--short'), '')
})

test('--local touches no tracked file, and uninstall keeps the ledger', () => {
  const repo = guardedRepo({ files: { 'package.json': '{"devDependencies":{"ccg-hooks":"1"}}' } })
  assert.is(repo.git('status', '--short', '--ignored'), '')
  repo.commit('Add', { a: 'a' })
  assert.match(succeeded(repo.ccg('uninstall')).stdout, /kept +the ledger/)
  assert.is(recorded(repo, 'review').length, 1)
})

// https://github.com/typicode/husky/issues/1084
// https://github.com/evilmartians/lefthook/issues/403
test('install works from a subfolder of a path with spaces, quotes and glob characters', () => {
  const repo = plainRepo({ 'packages/app/a.txt': 'a' }, { name: `my "app's" $x [1]* é` })
  installLocal(repo.at('packages/app'))
  assertGuarded(repo.at('packages/app'))
  repo.git('worktree', 'add', '-q', '../linked')
  assertGuarded(repo.at('../linked'))
})

// https://github.com/typicode/husky/issues/1576
test('install fails aloud outside a repository, and when git would still look elsewhere', () => {
  const repo = plainRepo()
  assert.is(repo.at(scratch()).ccg('install').status, 2)
  const pinned = { GIT_CONFIG_COUNT: '1', GIT_CONFIG_KEY_0: 'core.hooksPath', GIT_CONFIG_VALUE_0: '/elsewhere' }
  const { status, stderr } = repo.with(pinned).ccg('install', '--local')
  assert.is(status, 3)
  assert.match(stderr, /still runs hooks from \/elsewhere/)
})

test('the first commit of an empty repository is guarded', () => {
  const repo = createRepo()
  installLocal(repo)
  assertGuarded(repo)
})

// https://github.com/bloknayrb/tandem/issues/2030
test('a new worktree is guarded, and so is the clone after git clean -xfd', () => {
  const repo = plainRepo()
  succeeded(repo.ccg('install'))
  repo.git('clean', '-xfd')
  assertGuarded(repo)
  repo.git('worktree', 'add', '-q', '../linked')
  assertGuarded(repo.at('../linked'))
})

// https://github.com/toplenboren/simple-git-hooks/pull/149
test('install and uninstall work from a linked worktree that has a hooksPath of its own', () => {
  const repo = plainRepo()
  repo.git('worktree', 'add', '-q', '../linked')
  const linked = repo.at('../linked')
  linked.git('config', 'extensions.worktreeConfig', 'true')
  linked.git('config', '--worktree', 'core.hooksPath', 'own')
  writeScripts(linked, { 'own/pre-commit': 'echo mine' })
  const before = snapshot(repo.root)
  installLocal(linked)
  succeeded(linked.ccg('uninstall'))
  assert.equal(snapshot(repo.root), before)
  installLocal(linked)
  assert.match(assertGuarded(linked).output, /mine/)
  assertGuarded(repo)
})

test('an old git is refused before anything is written', () => {
  const repo = plainRepo()
  const tools = repo.at(scratch())
  writeScripts(tools, { git: 'echo "git version 2.9.5 (Apple Git-1)"' })
  const before = snapshot(repo.root)
  const { status, stderr } = repo.with({ PATH: `${tools.root}:${repo.env.PATH}` }).ccg('install')
  assert.is(status, 3)
  assert.match(stderr, 'needs git 2.39 or later, and this is git 2.9.')
  assert.equal(snapshot(repo.root), before)
})

test('the worktrees of a bare repository are guarded', () => {
  const repo = plainRepo()
  repo.git('clone', '-q', '--bare', '.', '../bare.git')
  for (const name of ['one', 'two']) repo.at('../bare.git').git('worktree', 'add', '-q', `../${name}`)
  installLocal(repo.at('../one'))
  assertGuarded(repo.at('../two'))
})

// https://github.com/conventional-changelog/commitlint/pull/784
test('in a submodule, commits are guarded and a hook gets the right message file', () => {
  const repo = plainRepo()
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', plainRepo().root, 'lib')
  writeScripts(repo, { '.git/modules/lib/hooks/prepare-commit-msg': 'echo "saw $(cat "$1")"' })
  installLocal(repo.at('lib'))
  assertGuarded(repo.at('lib'))
  assert.match(repo.at('lib').commit('Inner', { a: 'a' }).output, /saw Inner/)
})

test('a moved repository stays guarded, with its worktrees, and a copy uses its own runtime', () => {
  const repo = guardedRepo()
  cpSync(repo.root, repo.path('../copy'), { recursive: true })
  repo.at('../copy').commit('Add', { a: 'a' })
  assert.not(repo.exists('.git/ccg/ledger.db'))
  assert.is(repo.at('../copy').git('rev-parse', '--git-path', 'hooks'), repo.path('../copy/.git/ccg-hooks/_'))

  const moved = repo.at('../moved')
  renameSync(repo.root, moved.root)
  moved.git('worktree', 'add', '-q', '../linked')
  assertGuarded(moved.at('../linked'))
  assertGuarded(moved)
})

// https://github.com/typicode/husky/issues/639
test('a GUI client with neither Node nor npx on PATH is guarded', () => {
  assertGuarded(withOnly(guardedRepo(), ...BASICS))
})

// https://github.com/typicode/husky/issues/815
test("when the recorded Node is gone, PATH or husky's init.sh supplies one; without any, the guard says so", () => {
  const repo = plainRepo()
  succeeded(repo.ccg('install'))
  assert.not.match(repo.read('.gitattributes'), /\//)
  repo.write({ '.git/ccg/node': '/gone/node\n' })
  assertGuarded(repo)

  const gui = withOnly(repo, ...BASICS, 'basename', 'dirname')
  const { status, output } = gui.tryCommit('Add', { a: 'a' })
  assert.is(status, 1)
  assert.match(output, /cannot start the guard: Node was not found/)
  repo.write({ [`${repo.env.HOME}/.config/husky/init.sh`]: `PATH='${repo.env.PATH}'\n` })
  assertGuarded(gui)

  repo.git('ccg', 'install', '--local')
  assert.not.match(repo.read('.git/ccg/node'), /gone/)
})

test('hooks outlive the npx cache, and name the source to install from when the runtime goes too', () => {
  const repo = plainRepo()
  const cache = repo.path('../_npx/0a1b')
  const program = copyPackage(join(cache, 'node_modules/ccg-hooks'))
  repo.write({ [join(cache, 'package.json')]: '{"dependencies":{"ccg-hooks":"file:../../ccg.tgz"}}' })
  assert.match(succeeded(repo.run(process.execPath, [program, 'install'])).stdout, /SQLite addon does not load/)
  rmSync(cache, { recursive: true })
  assertGuarded(repo)

  writeScripts(repo, { '.git/hooks/pre-commit': 'echo mine' })
  rmSync(repo.path('.git/ccg'), { recursive: true })
  const { status, output } = repo.tryCommit('Add', { a: 'a' })
  assert.is(status, 1)
  assert.match(output, /^mine\nccg: cannot start the guard/)
  assert.match(output, `npx file:${repo.path('../ccg.tgz')} install`)
  succeeded(repo.tryCommit('Add', undefined, '--no-verify'))
})

// https://github.com/mksglu/context-mode/issues/231
test('the command that brings a deleted runtime back works after the project has moved', () => {
  const repo = plainRepo({ '.gitignore': 'node_modules\n', 'sub/a': '' })
  succeeded(repo.run(process.execPath, [copyPackage(repo.path('node_modules/ccg-hooks')), 'install', '--local']))
  renameSync(repo.root, repo.path('../moved'))
  const moved = repo.at('../moved')
  rmSync(moved.path('.git/ccg/runtime'), { recursive: true })
  const [, command] = /Run: (.*)/.exec(moved.tryCommit('Add', { a: 'a' }).stderr)
  assert.match(moved.tryGit('ccg', 'doctor').stderr, command)
  succeeded(moved.at('sub').run('sh', ['-c', command]))
  assertGuarded(moved)
})

test('an addon built for another Node changes no verdict, and install replaces it', () => {
  const repo = guardedRepo()
  repo.write({ '.git/ccg/runtime/node_modules/better-sqlite3/build/Release/better_sqlite3.node': 'other ABI' })
  assertGuarded(repo)
  repo.commit('Add', { a: 'a' })
  assert.match(installLocal(repo).stdout, /updated +runtime/)
  assert.is(recorded(repo, 'review').length, 2)
})

test('an upgrade replaces the whole runtime', () => {
  const repo = guardedRepo()
  repo.write({ '.git/ccg/runtime/dist/old-chunk.cjs': '', '.git/ccg/runtime/package.json': '{}' })
  assert.match(installLocal(repo).stdout, /updated +runtime/)
  assert.not(repo.exists('.git/ccg/runtime/dist/old-chunk.cjs'))
})

// https://github.com/typicode/husky/issues/1372
// https://github.com/toplenboren/simple-git-hooks/pull/56
test('hook files are plain ASCII with LF endings, whatever autocrlf says', () => {
  const repo = plainRepo()
  repo.git('config', 'core.autocrlf', 'true')
  installLocal(repo)
  for (const name of readdirSync(repo.path('.git/ccg-hooks/_'))) {
    assert.match(repo.read(`.git/ccg-hooks/_/${name}`), /^#!\/bin\/sh\n[\n -~]+$/)
  }
  assertGuarded(repo)
})

// https://github.com/di-sukharev/opencommit/issues/202
// https://github.com/typicode/husky/pull/386
test('with no stdin and no controlling terminal, install, commit and push ask nothing', async () => {
  const repo = plainRepo({ 'package.json': '{"devDependencies":{"ccg-hooks":"1"}}' })
  repo.addRemote()
  succeeded(await repo.start(process.execPath, [join(packageFolder, 'dist/ccg.cjs'), 'install']))
  repo.stage({ 'src/a.js': 'export {}\n' })
  assert.match(succeeded(await repo.start('git', ['commit', '-m', 'WIP'])).output, /ccg/)
  succeeded(await repo.start('git', ['push', 'origin', 'main']))
})

test('`git ccg` runs in the folder it was typed in, also in a linked worktree', () => {
  const repo = guardedRepo()
  repo.git('worktree', 'add', '-q', '../linked')
  const linked = repo.at('../linked')
  linked.commit('Add', { 'src/a.txt': 'a' })
  linked.commit('Add', { 'b.txt': 'b' })
  const log = linked.at('src').git('ccg', 'log', 'a.txt')
  assert.match(log, /src\/a\.txt/)
  assert.not.match(log, /b\.txt/)
})

test('the way forward that a block prints works for someone with no ccg on PATH', () => {
  const repo = withOnly(guardedRepo(), ...BASICS)
  const [command] = /(git )?ccg dismiss \w+/.exec(repo.tryCommit('Add', { 'a.js': FAULTY }).output)
  succeeded(repo.run('sh', ['-c', command]))
  repo.commit('Add')
})

test('staging, status and a rebase start no Node', () => {
  const repo = guardedRepo()
  repo.commit('Add', { a: 'a' })
  const starts = countNodeStarts(repo, (watched) => {
    watched.git('rebase', '-q', '--force-rebase', 'HEAD~1')
    watched.stage({ b: 'b' })
    watched.git('status')
  })
  assert.is(starts, 0)
})

test('settings that do not parse earn a warning, and the guard is installed all the same', () => {
  const repo = plainRepo({ '.ccg/config.json': '{' })
  assert.match(installLocal(repo).stderr, /config\.json:1:2: not valid JSON/)
  repo.stage({ '.ccg/config.json': '{}' })
  assertGuarded(repo)
})

test.run()
