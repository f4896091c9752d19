import { symlinkSync } from 'node:fs'
import { resolve } from 'node:path'
import * as assert from 'uvu/assert'
import { createRepo, guardedRepo, succeeded } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('changes')

const PRICE =
  'export const RATE = 2\nexport function tax(n) { return n * RATE }\nexport function label(n) { return `$${n}` }\n'
const nodeTest = (name, from, call, expected) =>
  `import { equal } from 'node:assert'\nimport { test } from 'node:test'\nimport { ${name} } from '${from}'\ntest('${name} works', () => equal(${call}, ${expected}))\n`
const SHOP = {
  'package.json': '{"type":"module","scripts":{"test":"node --test"}}',
  'src/price.js': PRICE,
  'src/cart.js': "import { tax } from './price.js'\nexport const total = (n) => n + tax(n)\n",
  'test/cart.test.js': nodeTest('total', '../src/cart.js', 'total(1)', 3),
  'test/label.test.js': nodeTest('label', '../src/price.js', 'label(1)', "'$1'"),
}

/** The report for these edits, which are then undone. */
function after(repo, edits, ...flags) {
  repo.write(edits)
  const report = repo.json('changes', '--worktree', ...flags)
  repo.git('add', '-A')
  repo.git('reset', '-q', '--hard')
  return report
}

const shown = ({ tests }) => tests.commands.map((command) => command.shown)
const symbols = (report) => report.symbols.map(({ change, name }) => `${change} ${name}`)

test('a constant selects the tests of its users, and they catch the fault', () => {
  const repo = createRepo({ files: SHOP })
  repo.write({ 'src/price.js': PRICE.replace('= 2', '= 3') })
  const { status, stdout } = repo.ccg('changes', '--worktree', '--run-tests')
  assert.is(status, 1)
  assert.match(stdout, '~ RATE')
  assert.match(stdout, 'used at src/price.js:2 (tax)')
  assert.match(stdout, '$ node --test test/cart.test.js\n')
  assert.match(stdout, '✖ failed')
})

test('comments need no test, top-level code needs all that load it, and data needs the full suite', () => {
  const repo = createRepo({ files: SHOP })
  assert.equal(shown(after(repo, { 'src/price.js': `// Prices.\n${PRICE}`, 'README.md': 'Hello' })), [])
  assert.equal(shown(after(repo, { 'src/price.js': `${PRICE}process.env.TZ = 'UTC'\n` })), [
    'node --test test/cart.test.js test/label.test.js',
  ])
  const report = after(repo, { 'src/rates.json': '{}' })
  assert.equal(report.tests.fullSuite, ['src/rates.json is not code that the map can follow'])
  assert.equal(shown(report), ['npm test'])
  symlinkSync('src', repo.path('lib'))
  assert.equal(after(repo, {}).tests.fullSuite, ['lib is a submodule or a symbolic link'])
})

test('tells renames, signatures and deletions apart, and lists the uses that remain', () => {
  const repo = createRepo({ files: SHOP })
  const report = after(repo, { 'src/price.js': PRICE.replace('tax', 'duty').replace('label(n)', 'label(n, sign)') })
  assert.equal(symbols(report), ['renamed duty', 'signature label'])
  assert.equal(report.symbols[0].callers.map(({ path, line }) => `${path}:${line}`).sort(), [
    'src/cart.js:1',
    'src/cart.js:2',
  ])
  const deleted = after(repo, { 'src/cart.js': null })
  assert.equal(symbols(deleted), ['deleted total'])
  assert.equal(shown(deleted), ['node --test test/cart.test.js'])
})

test('--staged reads the index, and untested or withdrawn code is treated as such', () => {
  const repo = createRepo({ files: SHOP })
  repo.stage({ 'src/price.js': `${PRICE}export function refund() {}\n// ccc:skip\nexport function hidden() {}\n` })
  repo.write({ 'src/price.js': `\n\n${PRICE}` })
  assert.equal(repo.json('changes', '--staged').untested, [{ path: 'src/price.js', line: 4, name: 'refund' }])
  assert.equal(symbols(repo.json('changes', '--staged', '--ignore-skip')), ['added refund', 'added hidden'])
  assert.is(repo.ccg('changes', '--staged', '--fail-untested').status, 1)
})

test('follows fixtures and overrides in Python, and stops at a main guard', () => {
  const code = [
    'class Store:\n    def load(self):\n        return 0\n',
    'class Disk(Store):\n    def load(self):\n        return 1\n',
    'def read(store: Store):\n    return store.load()\n',
    'def connect():\n    return 2\n',
    'if __name__ == "__main__":\n    connect()\n',
  ].join('\n')
  const repo = createRepo({
    files: {
      'app.py': code,
      'tests/conftest.py':
        'import pytest\nfrom app import connect\n\n@pytest.fixture\ndef db():\n    return connect()\n',
      'tests/test_app.py':
        'import app\n\ndef test_db(db):\n    assert db\n\ndef test_read():\n    assert app.read(None)\n',
    },
  })
  const advice = (from, to) => shown(after(repo, { 'app.py': code.replace(from, to) }))
  assert.equal(advice('return 2', 'return 3'), ['python3 -m pytest tests/test_app.py::test_db'])
  assert.equal(advice('return 1', 'return 3'), ['python3 -m pytest tests/test_app.py::test_read'])
})

test('each package gets its own runner and options, and odd names stay arguments', () => {
  const scripts = {
    a: 'eslint . && NODE_ENV=test mocha --require test/setup.js --bail test/',
    b: 'jest --watchAll --config jest.json',
    c: 'vitest',
    d: 'tsc && ava',
  }
  const manifests = Object.entries(scripts).map(([name, script]) => [
    `${name}/package.json`,
    JSON.stringify({ scripts: { test: script } }),
  ])
  const repo = createRepo({ files: Object.fromEntries(manifests) })
  const names = ['a/test/$(x) y.js', 'b/-u.test.js', 'c/x.test.js', 'd/x.test.js']
  assert.equal(shown(after(repo, Object.fromEntries(names.map((name) => [name, "it('works', () => {})\n"])))), [
    "(cd a && env NODE_ENV=test npx --no -- mocha --require test/setup.js --bail 'test/$(x) y.js')",
    '(cd b && npx --no -- jest --config jest.json --coverage=false --runTestsByPath ./-u.test.js)',
    '(cd c && npx --no -- vitest run --coverage.enabled=false x.test.js)',
    '(cd d && npm test)',
  ])
})

test('compiled languages get commands for just the tests that reach the change', () => {
  const files = {
    'c/CMakeLists.txt': '',
    'c/a.h': 'int add(int a);',
    'c/a.c': '#include "a.h"\nint add(int a) { return a + 1; }',
    'c/tests/t.c': '#include "../a.h"\nint main(void) { return add(1); }',
    'g/go.mod': 'module g',
    'g/m/a.go': 'package m\nfunc Add(a int) int { return a + 1 }\n',
    'g/m/a_test.go': 'package m\nfunc TestAdd(t *testing.T) { Add(1) }\nfunc TestOther(t *testing.T) {}\n',
    'j/build.gradle': '',
    'j/src/main/java/p/A.java': 'package p; class A { int add(int a) { return a + 1; } }',
    'j/src/test/java/p/ATest.java': 'package p; class ATest { @Test void adds() { new A().add(1); } }',
    'r/Cargo.toml': '[package]\nname = "r"',
    'r/src/lib.rs': 'pub fn add(a: i32) -> i32 { a + 1 }\n#[test]\nfn adds() { add(1); }\n#[test]\nfn other() {}',
  }
  const edits = Object.entries(files).map(([path, text]) => [path, text.replace('a + 1', 'a + 2')])
  const report = after(createRepo({ files }), Object.fromEntries(edits))
  assert.equal(report.tests.fullSuite, [])
  assert.equal(shown(report).slice(2), [
    '(cd c && ctest --test-dir build --output-on-failure)',
    "(cd g && go test -run '^(TestAdd)$' ./m)",
    '(cd j && gradle test --tests p.ATest)',
    '(cd r && cargo test -- adds)',
  ])
})

test('uvu runs only the chosen file', () => {
  const uvuTest = (body) => `const { test } = require('uvu')\ntest('one', () => { ${body} })\ntest.run()\n`
  const files = {
    'package.json': '{"scripts":{"test":"uvu test"}}',
    '.gitignore': 'node_modules',
    'test/ab.js': uvuTest('throw 1'),
  }
  const repo = createRepo({ files })
  symlinkSync(resolve('node_modules'), repo.path('node_modules'))
  const [run] = after(repo, { 'test/a+b.js': uvuTest('') }, '--run-tests').runs
  assert.is(run.result, 'passed', run.output)
  assert.match(run.output, /Passed: +1/)
})

test('a run that hangs is ended and is no pass', () => {
  const repo = createRepo({ files: SHOP }).with({ CCG_TEST_TIMEOUT: '1' })
  repo.write({ 'src/price.js': PRICE.replace('return n *', 'for (;;); return n *') })
  const { status, stdout } = repo.ccg('changes', '--run-tests', '--json')
  assert.is(status, 3)
  assert.is(JSON.parse(stdout).runs[0].result, 'timed-out')
})

test('the scorecard counts functions, or files while the map is cold', () => {
  const repo = guardedRepo({ files: SHOP })
  repo.addRemote()
  repo.git('push', '-q', '--no-verify', '-u', 'origin', 'main')
  const push = (files) => {
    repo.commit('Change prices', files, '--no-verify')
    return succeeded(repo.tryGit('push', '-q')).stderr
  }
  const edited = `${PRICE.replace('n * RATE', 'RATE * n')}export function refund() {}\n`
  assert.match(push({ 'src/price.js': edited }), /✔ Tests with code +tests reach 1 of 2 changed functions/)
  const many = Array.from({ length: 260 }, (_, at) => [`src/m${at}.js`, `export const m = ${at}\n`])
  assert.match(push(Object.fromEntries(many)), /✖ Tests with code +260 code files, no tests \(by file/)
})

test('a change that reaches too far gets the full suite, its nearest test, and a word that services may be missing', () => {
  const user = (at) =>
    `import { total } from '../src/cart.js'\nexport const use${at} = () => total(1)${'\n'.repeat(10_000)}`
  const users = Array.from({ length: 13 }, (_, at) => [`app/use${at}.js`, user(at)])
  const services = { '.ccg/map.json': '{"services":{"shop":"src","app":"app"}}' }
  const direct = { 'test/tax.test.js': nodeTest('tax', '../src/price.js', 'tax(1)', 2) }
  const repo = createRepo({ files: { ...SHOP, ...services, ...direct, ...Object.fromEntries(users) } })
  repo.write({ 'src/price.js': PRICE.replace('n * RATE', 'RATE * n') })
  const report = repo.json('changes', '--worktree')
  assert.equal(report.tests.fullSuite, ['the change reaches too much of the code to follow'])
  assert.is(report.symbols[0].nearestTest.path, 'test/tax.test.js')
  assert.match(repo.ccg('changes').stdout, 'Not checked: the change may reach more services than these')
})

test('a default export is followed under any name, through a re-export, and not into its neighbour', () => {
  const files = {
    'src/tax.js': 'export default function tax(n) { return n }\n',
    'src/fee.js': 'export default function fee(n) { return n }\n',
    'src/vat.js': "export { default } from './tax.js'\n",
    'src/use.js': "import a from './tax.js'\nimport b from './vat.js'\nimport c from './fee.js'\na()\nb()\nc()\n",
  }
  const [{ callers }] = after(createRepo({ files }), {
    'src/tax.js': files['src/tax.js'].replace('n }', '1 }'),
  }).symbols
  assert.equal(
    callers.filter(({ path }) => path === 'src/use.js').map(({ line }) => line),
    [4, 5],
  )
})

test.run()
