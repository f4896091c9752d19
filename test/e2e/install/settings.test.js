import * as assert from 'uvu/assert'
import { installLocal, plainRepo, withOnly, writeScripts } from '../../support/install.js'
import { cli, guardedRepo, succeeded } from '../../support/sandbox.js'
import { KEY, serve, standIn } from '../../support/stand-in.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('install and the settings')
const config = (content) => ({ '.ccg/config.json': JSON.stringify(content) })

// What npm does to fetch a git dependency. With git's variables it would write to the index of the commit.
const FOREIGN_GIT = 'cd "$(mktemp -d)" && git init -q && echo x >stray && git add stray'

function linkedWorktree(files) {
  const repo = guardedRepo({ files })
  repo.git('worktree', 'add', '-q', '../linked')
  return repo.at('../linked')
}

function assertCommittedOnly(folder, change) {
  assert.is(folder.git('show', '--name-status', '--format='), change)
  assert.is(folder.git('status', '--short'), '')
  assert.is(folder.git('config', 'core.bare'), 'false')
}

test('a hook with jobs is armed by install, and doctor notices one that came later', () => {
  const repo = plainRepo(config({ jobs: { 'commit-msg': { no: { run: 'echo refused; false' } } } }))
  assert.match(installLocal(repo).stdout, /commit-msg/)
  assert.match(repo.tryCommit('Add', { a: 'a' }).output, /refused/)

  repo.write(config({ jobs: { 'post-checkout': { note: { run: 'touch ../checked-out' } } } }))
  assert.match(repo.ccg('doctor').stdout, /✖ jobs.*post-checkout/)
  installLocal(repo)
  repo.git('checkout', '-qb', 'other')
  assert.ok(repo.exists('../checked-out'))
})

test('`git add` starts the review-ahead shim only while that is switched on', () => {
  const repo = guardedRepo()
  repo.write({ '.git/ccg/runtime/hooks/post-index-change': 'echo ahead' })
  const staging = (name) => {
    repo.write({ [name]: name })
    return succeeded(repo.tryGit('add', name)).output
  }
  assert.is(staging('a'), '')
  succeeded(repo.ccg('config', 'set', 'CCG_REVIEW_AHEAD', 'on'))
  assert.is(staging('b'), 'ahead\n')
  succeeded(repo.ccg('config', 'unset', 'CCG_REVIEW_AHEAD'))
  assert.is(staging('c'), '')
})

test('sharing reviews adds a fetch refspec, which uninstall takes back', () => {
  const repo = plainRepo()
  repo.addRemote()
  const before = repo.read('.git/config')
  installLocal(repo.with({ CCG_SHARE_REVIEWS: 'on' }))
  assert.match(repo.git('config', '--get-all', 'remote.origin.fetch'), /notes/)
  succeeded(repo.ccg('uninstall'))
  assert.is(repo.read('.git/config'), before)
})

test('--yes never chooses a provider, and doctor calls one only with --online', async () => {
  const server = await standIn([{}, serve.status(401)])
  const run = (folder, ...args) => folder.start(process.execPath, [cli, ...args])
  const repo = plainRepo().with(server.reach('deepseek'))
  assert.not.match(succeeded(await run(repo, 'install', '--yes')).output, KEY)
  assert.match((await run(repo, 'doctor', '--online')).stdout, /none chosen/)

  const chosen = repo.with({ CCG_PROVIDERS: 'deepseek:one' })
  succeeded(await run(chosen, 'doctor'))
  assert.is(server.requests.length, 0)
  assert.match(succeeded(await run(chosen, 'doctor', '--online')).stdout, /✔ models +deepseek:one: answers/)
  assert.match((await run(chosen, 'doctor', '--online')).stdout, /✖ models/)
  server.close()
})

// https://github.com/j178/prek/issues/2505
test("a job that runs git elsewhere leaves a linked worktree's index alone", () => {
  const linked = linkedWorktree(
    config({ jobs: { 'pre-commit': { fetch: { run: `${FOREIGN_GIT} && touch "$HOME/ran"` } } } }),
  )
  linked.commit('Add', { a: 'a' })
  assert.ok(linked.exists(`${linked.env.HOME}/ran`))
  assertCommittedOnly(linked, 'A\ta')
})

// https://github.com/dbreunig/plumb/pull/7
test("a model's command-line client that runs git leaves a linked worktree's index alone", () => {
  const linked = withOnly(linkedWorktree(), 'git', 'sh', 'cat', 'grep', 'mktemp')
  const reply = JSON.stringify({ result: JSON.stringify({ findings: [] }) })
  const client = `cat >'${linked.path('../asked')}'; (${FOREIGN_GIT}); printf %s '${reply}'`
  writeScripts(linked, { [`${linked.env.PATH}/claude`]: client })
  linked.with({ CCG_PROVIDERS: 'claude-cli', CCG_MODE: 'quality' }).commit('Add', { 'a.js': 'export const a = 1\n' })
  assert.match(linked.read('../asked'), /export const a/)
  assertCommittedOnly(linked, 'A\ta.js')
})

// https://github.com/j178/prek/pull/2579
test('a job in a subproject of a linked worktree stages nothing else as deleted', () => {
  const job = { run: 'echo fixed >a.txt; git add --all', cwd: 'app', include: '*.txt', fix: true }
  const linked = linkedWorktree({ ...config({ jobs: { 'pre-commit': { job } } }), 'app/b.md': 'b' })
  linked.commit('Add', { 'app/a.txt': 'a' })
  assertCommittedOnly(linked, 'A\tapp/a.txt')
  assert.is(linked.git('show', 'HEAD:app/a.txt'), 'fixed')
})

test.run()
