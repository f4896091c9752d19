import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import Ajv from 'ajv/dist/2020.js'
import addFormats from 'ajv-formats'
import { load } from 'js-yaml'
import * as assert from 'uvu/assert'
import { assertBlocked } from '../support/guard.js'
import { cloneOf } from '../support/push.js'
import { FAULTY, TOKEN } from '../support/samples.js'
import { cli, createRepo, packageFolder, scratch, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('check')
const FAILED = /Check failed/
const DOUBTFUL = { '.env.development': 'DEBUG=1\n' }
const policy = (settings) => ({ '.ccg/config.json': JSON.stringify({ policy: settings }) })

/** A repository with no hooks, on a branch that adds `files` to main. */
function branchWith(files, base = { 'README.md': '# Test\n' }, message = 'Change') {
  const repo = createRepo({ files: base })
  repo.git('checkout', '-qb', 'topic')
  repo.commit(message, files)
  return repo
}

test('a clean branch passes, detached and with no usable ledger', () => {
  const repo = branchWith({ 'page.md': 'x\n' }, { 'old.js': FAULTY })
  repo.git('checkout', '-q', '--detach')
  repo.write({ '.git/ccg/ledger.db': 'not a database'.repeat(100) })
  assert.match(succeeded(repo.ccg('check')).stdout, /→ main +1 ahead, 0 behind.*READY.*rules only.*Check passed/s)
})

test('a secret fails the check even after a later commit removed it', () => {
  const repo = branchWith({ 'leak.js': FAULTY })
  assert.is(repo.json('check').findings.length, 1)
  repo.commit('Remove it', { 'leak.js': null })
  const { output } = assertBlocked(repo.ccg('check'), /leak\.js:1.*the history still holds it/s)
  assert.not.match(output, TOKEN)
})

test('the policy is that of the base, whatever the branch says', () => {
  const lax = policy({ CCG_REVIEW: false, CCG_RULES_OFF: ['secret'], CCG_RULES_IGNORE: ['**'] })
  const repo = branchWith({ ...lax, '.gitattributes': '* -diff\n', 'leak.js': FAULTY })
  repo.commit('Personal', { '.ccg/config.local.json': 'not even JSON' })
  assertBlocked(repo.ccg('check'), /leak\.js:1/)

  succeeded(branchWith(DOUBTFUL).ccg('check'))
  const strict = branchWith({ ...DOUBTFUL, ...policy({}) }, policy({ CCG_GATE_DISCUSS: 'block' }))
  assertBlocked(strict.ccg('check'), /NOT RECOMMENDED.*CCG_GATE_DISCUSS is block/s)
})

test('the base comes from the CI, else from the default branch', () => {
  const origin = branchWith({ 'page.md': 'x\n' })
  origin.git('branch', 'release')
  origin.commit('More', { 'more.md': 'x\n' })
  origin.git('checkout', '-q', 'main')
  const repo = cloneOf(origin, '--branch=topic')
  repo.git('tag', 'origin/release', 'HEAD')
  const [release, main] = [origin.git('rev-parse', 'release'), origin.git('rev-parse', 'main')]
  const event = (payload) => {
    const path = join(scratch(), 'event.json')
    repo.write({ [path]: JSON.stringify({ repository: { default_branch: 'main' }, ...payload }) })
    return { GITHUB_EVENT_PATH: path }
  }
  const cases = [
    [{}, main],
    [{ GITHUB_BASE_REF: 'release' }, release],
    [event({ merge_group: { base_sha: release } }), release],
    [event({ ref: 'refs/heads/main', before: release }), release],
    [event({ ref: 'refs/heads/topic', before: release }), main],
    [event({ ref: 'refs/heads/main', before: '0'.repeat(40) }), undefined],
    [{ CI_MERGE_REQUEST_DIFF_BASE_SHA: release, CI_DEFAULT_BRANCH: 'main' }, release],
    [{ CI_DEFAULT_BRANCH: 'main', CI_COMMIT_BRANCH: 'main', CI_COMMIT_BEFORE_SHA: release }, release],
    [{ CI_DEFAULT_BRANCH: 'main', CI_COMMIT_BRANCH: 'topic', CI_COMMIT_BEFORE_SHA: release }, main],
  ]
  for (const [env, base] of cases) assert.is(repo.with(env).json('check').base.commit, base, JSON.stringify(env))
})

// https://github.com/conventional-changelog/commitlint/issues/4555
test('a shallow clone that hides part of the range is never a pass', () => {
  const origin = branchWith({ 'leak.js': FAULTY })
  origin.commit('Remove it', { 'leak.js': null })
  for (const flags of [['--depth=1'], ['--depth=1', '--no-single-branch']]) {
    const { status, stderr } = cloneOf(origin, ...flags).ccg('check', '--base', 'origin/main')
    assert.is(status, 3)
    assert.match(stderr, /shallow clone hides.*git fetch --unshallow/s)
  }
  assertBlocked(cloneOf(origin, '--depth=3', '--no-single-branch').ccg('check', '--base', 'origin/main'), FAILED)
})

test('wrong usage is named before any work is done', () => {
  const repo = createRepo({ files: { a: 'a\n' } })
  const cases = [
    [[], /no default branch/],
    [['--base', 'nope'], /nope, is no commit/],
    [['--format', 'serif'], /sarif/],
    [['--output', 'file.txt'], /FORMAT=FILE/],
    [['--json', '--format', 'sarif'], /Choose one/],
  ]
  for (const [args, message] of cases) {
    const { status, stderr } = repo.ccg('check', ...args)
    assert.is(status, 2)
    assert.match(stderr, message)
  }
})

test('--output makes the folder of its file', () => {
  const repo = branchWith({ 'b.txt': 'b\n' })
  assert.is(repo.ccg('check', '--output', 'json=out/reports/ccg.json').status, 0)
  assert.ok(JSON.parse(repo.read('out/reports/ccg.json')).passed)
})

test('every format keeps a hostile name and subject as text', () => {
  const name = 'a b,c:%0A\n::error::[x](y)|<img>#{0}.js'
  const repo = branchWith({ [name]: FAULTY, ...DOUBTFUL }, undefined, '##[error] | <b>@all</b>')
  const outputs = ['sarif', 'markdown', 'gitlab'].flatMap((format) => ['--output', `${format}=../${format}`])
  const { stdout } = assertBlocked(repo.with({ GITHUB_ACTIONS: 'true' }).ccg('check', ...outputs), FAILED)

  const [, , commands] = /^::stop-commands::(.+)\n[\s\S]*\n::\1::\n([\s\S]*)\n$/.exec(stdout)
  const [error, warning, ...rest] = commands.split('\n')
  assert.match(error, '::error file=a b%2Cc%3A%250A%0A%3A%3Aerror%3A%3A[x](y)|<img>#{0}.js,line=1,title=')
  assert.match(warning, /^::warning file=\.env\.development,line=1,/)
  assert.equal(rest, [])

  const markdown = repo.read('../markdown')
  assert.match(markdown, String.raw`\#\#\[error\] \| \<b\>\@all\</b\>`)
  assert.not.match(markdown, /<img>|\[x\]\(/)
  assert.equal(JSON.parse(repo.read('../gitlab'))[0].location, { path: name, lines: { begin: 1 } })

  const sarif = JSON.parse(repo.read('../sarif'))
  const ajv = addFormats(new Ajv({ strict: false }))
  const schema = new URL(
    '../../node_modules/@microsoft/sarif-multitool-ts/assets/sarif-2.1.0.schema.json',
    import.meta.url,
  )
  const validate = ajv.compile(JSON.parse(readFileSync(schema, 'utf8')))
  assert.ok(validate(sarif), ajv.errorsText(validate.errors))
  assert.not.ok(validate({ ...sarif, version: '2.0.0' }))
  const [{ level, locations }] = sarif.runs[0].results
  assert.equal([level, decodeURIComponent(locations[0].physicalLocation.artifactLocation.uri)], ['error', name])
})

test('the commands of both templates run', () => {
  const origin = branchWith({ 'leak.js': FAULTY })
  const [repo, temp] = [cloneOf(origin), scratch()]
  // Stands in for npm, which would need the network: it links the packed program where npm would.
  const npm = `#!/bin/sh\nmkdir -p "$3/node_modules/.bin" && ln -s "$4" "$3/node_modules/.bin/ccg"\n`
  repo.write({ [join(temp, 'npm')]: npm }, { mode: 0o755 })
  const template = (name) => load(readFileSync(join(packageFolder, 'templates/ci', name), 'utf8'))
  const run = (lines, env) =>
    repo.with({ PATH: `${temp}:${repo.env.PATH}`, CCG_PACKAGE: cli, ...env }).run('sh', ['-ec', lines.join('\n')])

  const steps = template('github.yml').jobs.check.steps.flatMap((step) => step.run ?? [])
  const summary = join(temp, 'summary')
  assertBlocked(run(steps, { RUNNER_TEMP: temp, GITHUB_BASE_REF: 'main', GITHUB_STEP_SUMMARY: summary }), /::error /)
  assert.match(repo.read(summary), /ccg check failed/)

  const { script, artifacts } = template('gitlab.yml').ccg
  assertBlocked(run(script, { CI_MERGE_REQUEST_TARGET_BRANCH_NAME: 'main' }), FAILED)
  assert.is(JSON.parse(repo.read(artifacts.reports.codequality))[0].severity, 'blocker')
})

test.run()
