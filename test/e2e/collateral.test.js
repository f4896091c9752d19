import * as assert from 'uvu/assert'
import { assertBlocked, countNodeStarts, recorded } from '../support/guard.js'
import { panel, reviewedRepo } from '../support/reviewing.js'
import { guardedRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('the collateral check')

const PATIENT = { CCG_COLLATERAL_TIMEOUT: '60' }
const GAP = '\n// one\n// two\n// three\n\n'
const ADD = 'export function add(a, b) {\n  return a + b\n}\n'
const SUM = ADD.replace('add', 'sum')
const USER = "import { add } from './math.js'\nadd(1, 2)\n"

const repoWith = (files) => guardedRepo({ files }).with(PATIENT)

/** On `main`, with `topic` ready to be merged. */
function forked(files, ours, theirs) {
  const repo = repoWith(files)
  repo.git('switch', '-c', 'topic')
  repo.commit('Theirs', theirs, '--no-verify')
  repo.git('switch', 'main')
  if (ours) repo.commit('Ours', ours, '--no-verify')
  return repo
}

const conflictsOf = (...sides) => {
  const repo = forked(...sides)
  repo.git('merge', '--no-edit', 'topic')
  return (recorded(repo, 'merge')[0].semantic?.conflicts ?? []).map(
    ({ file, line, title }) => `${file}:${line} ${title}`,
  )
}

test('a syntax error blocks, by what is staged and not by the work tree', () => {
  const repo = repoWith({ 'math.js': ADD })
  repo.stage({ 'math.js': ADD.replace('a + b', 'a + (b') })
  repo.write({ 'math.js': ADD })
  assertBlocked(repo.tryCommit('Break'), /math\.js:3 +Syntax error/)
})

test('a renamed export blocks until it is dismissed', () => {
  const repo = repoWith({ 'math.js': ADD, 'app.js': USER })
  const { output } = assertBlocked(repo.tryCommit('Rename', { 'math.js': SUM }), /app\.js:1 +add is still imported/)
  assert.match(output, 'perhaps renamed to sum')
  succeeded(repo.ccg('dismiss', /id (\w{8})/.exec(output)[1]))
  repo.commit('Rename')
})

test('a call that no longer fits is shown and does not block', () => {
  const repo = repoWith({ 'math.js': ADD, 'app.js': USER })
  assert.match(
    repo.commit('Add one', { 'math.js': ADD.replace('a, b', 'a, b, c') }).output,
    /app\.js:2 +This call to add/,
  )
})

test('a new sast finding is shown and does not block, and an old one is not shown', () => {
  const risky = 'export const run = (req) => eval(req.query.code)\n'
  const repo = repoWith({ 'math.js': ADD })
  assert.match(repo.commit('Run it', { 'run.js': risky }).output, /run\.js:1.*CWE-/)
  assert.not.match(repo.commit('Add one', { 'run.js': `${risky}export const name = \`\${run}\`\n` }).output, 'CWE-')
})

test('risk rises with the number of files that call what changed', () => {
  const riskWith = (count) => {
    const callers = Array.from({ length: count }, (_, index) => [`app${index}.js`, USER])
    const repo = repoWith({ 'math.js': ADD, ...Object.fromEntries(callers) })
    repo.stage({ 'math.js': ADD.replace('+', '-') })
    return repo.json('review').risk.score
  }
  const [none, few, many] = [0, 3, 12].map(riskWith)
  assert.ok(none < few && few < many, `${none}, ${few}, ${many}`)
})

test('reviewers get callers and callees, but not those in excluded files', async () => {
  const math = "import { round } from './round.js'\nexport function add(a, b) {\n  return round(a + b)\n}\n"
  const { review, server } = await reviewedRepo(panel({}), {
    providers: ['openai'],
    env: { ...PATIENT, CCG_REVIEW_EXCLUDE: 'private.js' },
    files: {
      'math.js': math,
      'round.js': 'export const round = (x) => Math.trunc(x)\n',
      'app.js': USER,
      'private.js': USER.replace('1, 2', '77, 88'),
    },
    staged: { 'math.js': math.replace('+', '-') },
  })
  await review()
  const [{ user }] = server.requests
  for (const piece of ['add(1, 2)', 'Math.trunc(x)']) assert.match(user, piece)
  assert.not.match(user, '77, 88')
})

test('post-merge reports a rename that the other side now imports, and the finding can be dismissed', () => {
  const repo = forked({ 'math.js': ADD }, { 'math.js': SUM }, { 'app.js': USER })
  const { output } = succeeded(repo.tryGit('merge', '--no-edit', 'topic'))
  assert.match(output, /app\.js:1 +add is still imported[\s\S]*1 semantic conflict/)
  succeeded(repo.ccg('dismiss', /id (\w{8})/.exec(output)[1]))
})

test('a rename and a new call in one file', () => {
  const file = (name, end) => ({ 'a.py': `def ${name}():\n    pass\n${GAP.replaceAll('//', '#')}${end}` })
  assert.equal(conflictsOf(file('f', ''), file('f', 'f()\n'), file('g', '')), ['a.py:8 f is still used'])
})

test('a new parameter and a new call', () => {
  assert.equal(conflictsOf({ 'math.js': ADD }, { 'app.js': USER }, { 'math.js': ADD.replace('a, b', 'a, b, c') }), [
    'app.js:2 This call to add no longer fits',
  ])
})

test('the same definition from both sides', () => {
  assert.equal(conflictsOf({ 'a.js': GAP }, { 'a.js': ADD + GAP }, { 'a.js': GAP + ADD }), [
    'a.js:9 add is now defined twice',
  ])
})

test('what one parent had broken alone is no conflict', () => {
  const theirs = { 'other.js': 'export const add = 1\n' }
  assert.equal(conflictsOf({ 'math.js': ADD, 'app.js': USER }, { 'math.js': SUM }, theirs), [])
})

test('a merge with no time left says that it was not checked', () => {
  const repo = forked({ 'math.js': ADD }, { 'math.js': SUM }, { 'app.js': USER }).with({ CCG_COLLATERAL_TIMEOUT: '0' })
  assert.match(succeeded(repo.tryGit('merge', '--no-edit', 'topic')).output, 'not checked')
})

test('a fast-forward starts no Node', () => {
  const repo = forked({ 'math.js': ADD }, undefined, { 'math.js': SUM })
  assert.is(
    countNodeStarts(repo, (counted) => counted.git('merge', 'topic')),
    0,
  )
})

test('ccg merge stops before it commits, and its dry run foresees that', () => {
  const repo = forked({ 'math.js': ADD }, { 'math.js': SUM }, { 'app.js': USER })
  const before = repo.git('rev-parse', 'main')
  repo.git('switch', 'topic')
  assert.is(repo.json('merge', 'main', '--dry-run').state, 'would-stop')
  assertBlocked(repo.ccg('merge', 'main'), /add is still imported[\s\S]*git merge --continue/)
  assert.is(repo.git('rev-parse', 'main'), before)
  repo.stage({ 'app.js': USER.replaceAll('add', 'sum') })
  repo.with({ GIT_EDITOR: 'true' }).git('merge', '--continue')
  assert.is(repo.git('rev-parse', 'main^'), before)
})

test.run()
