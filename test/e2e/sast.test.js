import * as assert from 'uvu/assert'
import { createRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('sast')
const faulty = (name) => `function ${name}(text) {\n  return eval(text + '${name}')\n}\n`
const places = ({ findings }) => findings.map(({ file, line, severity }) => `${file}:${line} ${severity}`)

test('a high finding fails until it is dismissed; tests rank low and vendored code is listed as skipped', () => {
  const repo = createRepo({ files: { 'src/a.js': faulty('a'), 'test/b.js': faulty('b'), 'vendor/c.js': faulty('c') } })
  const { status, stdout } = repo.ccg('sast')
  assert.is(status, 1)
  assert.match(stdout, /high +src\/a\.js:2 .*CWE-95.*2 findings in 2 source files.*1 vendored/s)
  assert.equal(places(repo.at('test').json('sast', '.')), ['test/b.js:2 low'])
  succeeded(repo.ccg('dismiss', repo.json('sast').findings[0].id))
  repo.write({ 'src/a.js': `\ufeff// Moved down.\n${faulty('a')}`.replaceAll('\n', '\r\n') })
  assert.match(succeeded(repo.ccg('sast')).stdout, '1 dismissed')
})

test('a scope leaves out what was there before, even in a file that moved', () => {
  const repo = createRepo({ files: { 'old.js': faulty('old'), 'a.js': faulty('first') } })
  repo.git('checkout', '-qb', 'topic')
  repo.commit('One', { 'committed.js': faulty('committed') })
  repo.git('mv', 'old.js', 'moved.js')
  repo.stage({ 'a.js': faulty('first') + faulty('staged') })
  repo.write({ 'a.js': faulty('first'), 'untracked.js': faulty('untracked') })
  assert.equal(places(repo.json('sast', '--staged')), ['a.js:5 high'])
  assert.equal(places(repo.json('sast', '--worktree')), ['untracked.js:2 high'])
  assert.equal(places(repo.json('sast', '--base', 'main')), ['committed.js:2 high', 'untracked.js:2 high'])
})

test('ccc:skip withdraws a function or a file, unless --ignore-skip is given', () => {
  const repo = createRepo()
  repo.write({
    'a.js': `${faulty('a')}// ccc:skip\n${faulty('b')}`,
    'b.py': '# ccc:skip\n\nimport os\nos.system("a" + b)\n',
  })
  assert.equal(places(repo.json('sast')), ['a.js:2 high'])
  assert.equal(places(repo.json('sast', '--ignore-skip')), ['a.js:2 high', 'a.js:6 high', 'b.py:4 high'])
})

test('SARIF carries the CWE', () => {
  const repo = createRepo({ files: { 'a.js': faulty('a') } })
  const [run] = JSON.parse(repo.ccg('sast', '--format', 'sarif').stdout).runs
  assert.equal(run.tool.driver.rules[0].properties.tags, ['security', 'external/cwe/cwe-95'])
  assert.equal([run.results[0].level, run.results[0].locations[0].physicalLocation.region.startLine], ['error', 2])
  assert.is(repo.ccg('sast', '--format', 'xml').status, 2)
})

test('benchmarks rank low, and many low findings do not bury a high one', () => {
  const repo = createRepo({ files: { 'a.js': faulty('a'), 'benchmark/b.js': faulty('b').repeat(10) } })
  const { stdout } = repo.ccg('sast')
  assert.match(stdout, /a\.js:2.*: 1 high, 10 low\.\n10 not shown/s)
  assert.not.match(stdout, 'b.js')
})

test.run()
