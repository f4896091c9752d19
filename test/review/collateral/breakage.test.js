import * as assert from 'uvu/assert'
import { outline, reviewEdit } from '../../support/rules.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('what a change breaks in other files')

const ADD = 'export function add(a, b) {\n  return a + b\n}\n'
const SUM = ADD.replace('add', 'sum')
const USER = "import { add } from './math.js'\nadd(1, 2)\n"
const PY = { 'pkg/__init__.py': '', 'pkg/math.py': 'def add(a, b):\n    return a + b\n' }
const PY_USER = 'from pkg.math import add\n\nadd(1, b=2)\n'
const GO = { 'go.mod': 'module m\n', 'num/num.go': 'package num\n\nfunc Add(a, b int) int { return a + b }\n' }
const GO_USER = 'package main\n\nimport "m/num"\n\nfunc main() { num.Add(1, 2) }\n'

/** The files before, the edit, and the findings. */
const CASES = {
  'a renamed export': [{ 'math.js': ADD, 'app.js': USER }, { 'math.js': SUM }, ['app.js:1 broken-import high']],
  'a rename that is followed through': [
    { 'math.js': ADD, 'app.js': USER },
    { 'math.js': SUM, 'app.js': USER.replaceAll('add', 'sum') },
    [],
  ],
  'a rename that keeps the old name as an alias': [
    { 'math.js': ADD, 'app.js': USER },
    { 'math.js': `${SUM}export { sum as add }\n` },
    [],
  ],
  'an export that became private': [
    { 'math.js': `${ADD}export const one = 1\n`, 'app.js': USER },
    { 'math.js': `${ADD.slice(7)}export const one = 1\n` },
    ['app.js:1 broken-import high'],
  ],
  'an export that came through a barrel': [
    { 'lib/add.ts': ADD, 'lib/index.ts': "export * from './add'\n", 'app.ts': "import { add } from './lib'\n" },
    { 'lib/add.ts': SUM },
    ['app.ts:1 broken-import high'],
  ],
  'a barrel with a file that the grammar cannot read': [
    {
      'add.ts': ADD,
      'odd.ts': 'export const a = b |> c\n',
      'index.ts': "export * from './add'\nexport * from './odd'\n",
      'app.ts': "import { add } from './index'\n",
    },
    { 'add.ts': SUM },
    ['app.ts:1 broken-import high'],
  ],
  'a barrel that passes on a package, which may have the name': [
    { 'index.ts': `export * from 'numbers'\n${ADD}`, 'app.ts': "import { add } from './index'\n" },
    { 'index.ts': "export * from 'numbers'\n" },
    [],
  ],
  'a lost default export': [
    { 'a.js': 'export default function () {}\n', 'app.js': "import run from './a.js'\n" },
    { 'a.js': 'export function run() {}\n' },
    ['app.js:1 broken-import high'],
  ],
  'CommonJS, destructured and qualified': [
    {
      'math.js': 'function add() {}\nfunction sub() {}\nmodule.exports = { add, sub }\n',
      'a.js': "const { add } = require('./math')\n",
      'b.js': "const math = require('./math')\nmath.add()\n",
    },
    { 'math.js': 'function add() {}\nfunction sub() {}\nmodule.exports = { sub }\n' },
    ['a.js:1 broken-import high', 'b.js:2 broken-import high'],
  ],
  'CommonJS properties': [
    { 'math.js': 'exports.add = () => 1\n', 'a.js': "const { add } = require('./math')\n" },
    { 'math.js': 'exports.sum = () => 1\n' },
    ['a.js:1 broken-import high'],
  ],
  'a new file that imports what the same change removes': [
    { 'math.js': ADD },
    { 'math.js': SUM, 'app.js': USER },
    ['app.js:1 broken-import high'],
  ],
  'a deleted file': [{ 'math.js': ADD, 'app.js': USER }, { 'math.js': null }, ['app.js:1 broken-import high']],
  'a deleted file that git now ignores': [
    { 'math.js': ADD, 'app.js': USER },
    { 'math.js': null, '.gitignore': 'math.js\n' },
    [],
  ],
  'a moved file': [
    { 'math.js': ADD, 'app.js': USER },
    { 'math.js': null, 'lib/math.js': ADD },
    ['app.js:1 broken-import high'],
  ],
  'a moved importer': [
    { 'math.js': ADD, 'app.js': USER },
    { 'app.js': null, 'lib/app.js': USER },
    ['lib/app.js:1 broken-import high'],
  ],
  'a file that became TypeScript': [{ 'math.js': ADD, 'app.ts': USER }, { 'math.js': null, 'math.ts': ADD }, []],
  'an import that was broken before': [
    { 'math.js': `${SUM}export const x = 1\n`, 'app.js': USER },
    { 'math.js': SUM },
    [],
  ],
  'a namesake from another module': [{ 'math.js': ADD, 'other.js': ADD, 'app.js': USER }, { 'other.js': SUM }, []],
  'a line marked as allowed': [
    { 'math.js': ADD, 'app.js': USER.replace('\n', ' // ccg:allow\n') },
    { 'math.js': SUM },
    [],
  ],
  'a Python function': [{ ...PY, 'app.py': PY_USER }, { 'pkg/math.py': 'X = 1\n' }, ['app.py:1 broken-import high']],
  'a Python function reached through its module': [
    { ...PY, 'a.py': 'from pkg import math\nmath.add(1, 2)\n', 'b.py': 'import pkg.math\npkg.math.add(1, 2)\n' },
    { 'pkg/math.py': 'X = 1\n' },
    ['a.py:2 broken-import high', 'b.py:2 broken-import high'],
  ],
  'a Python module': [{ ...PY, 'app.py': PY_USER }, { 'pkg/math.py': null }, ['app.py:1 broken-import high']],
  'a Python module beside its importer': [
    { 'util.py': 'X = 1\n', 'app.py': 'import util\n' },
    { 'util.py': null },
    ['app.py:1 broken-import high'],
  ],
  'a Python import that may fail': [
    { ...PY, 'app.py': 'try:\n    from pkg.math import add\nexcept ImportError:\n    add = None\n' },
    { 'pkg/math.py': 'X = 1\n' },
    [],
  ],
  'a Go function': [
    { ...GO, 'main.go': GO_USER },
    { 'num/num.go': GO['num/num.go'].replace('Add', 'Sum') },
    ['main.go:5 broken-import high'],
  ],
  'a Go function that moved within its package': [
    { ...GO, 'main.go': GO_USER },
    { 'num/num.go': 'package num\n', 'num/add.go': GO['num/num.go'] },
    [],
  ],
  'a Rust function': [
    {
      'Cargo.toml': '[package]\nname = "m"\n',
      'src/lib.rs': 'mod num;\nuse crate::num::add;\n',
      'src/num.rs': 'pub fn add() {}\n',
    },
    { 'src/num.rs': 'pub fn sum() {}\n' },
    ['src/lib.rs:2 broken-import high'],
  ],
  'a Java class': [
    {
      'a/Num.java': 'package a;\npublic class Num {}\n',
      'a/Other.java': 'package a;\nclass Other {}\n',
      'b/App.java': 'package b;\nimport a.Num;\nclass App { Num n; }\n',
    },
    { 'a/Num.java': null },
    ['b/App.java:2 broken-import high'],
  ],
  'a Java method': [
    { 'Num.java': 'class Num { static void add() {} }\n', 'App.java': 'class App { void f() { Num.add(); } }\n' },
    { 'Num.java': 'class Num { static void sum() {} }\n' },
    ['App.java:1 broken-import medium'],
  ],
  'a function that its own file still calls': [
    { 'a.js': 'function f() {}\nf()\n' },
    { 'a.js': 'function g() {}\nf()\n' },
    ['a.js:2 broken-import medium'],
  ],
  'a new required parameter': [
    { 'math.js': ADD, 'app.js': USER },
    { 'math.js': ADD.replace('a, b', 'a, b, c') },
    ['app.js:2 stale-call medium'],
  ],
  'a parameter added on a line of its own': [
    { 'math.ts': ADD.replace('a, b', '\n  a,\n  b,\n'), 'app.ts': USER },
    { 'math.ts': ADD.replace('a, b', '\n  a,\n  b,\n  c,\n') },
    ['app.ts:2 stale-call medium'],
  ],
  'a parameter with a default': [
    { 'math.js': ADD, 'app.js': USER },
    { 'math.js': ADD.replace('a, b', 'a, b, c = 0') },
    [],
  ],
  'a JavaScript parameter that the function tests for': [
    { 'math.js': ADD, 'app.js': USER },
    { 'math.js': ADD.replace('a, b', 'a, b, c').replace('+ b', '+ b + (c ?? 0)') },
    [],
  ],
  'a renamed keyword parameter': [
    { ...PY, 'app.py': PY_USER },
    { 'pkg/math.py': 'def add(a, c):\n    return a + c\n' },
    ['app.py:3 stale-call medium'],
  ],
  'a dropped Go parameter': [
    { ...GO, 'main.go': GO_USER },
    { 'num/num.go': 'package num\n\nfunc Add(a int) int { return a }\n' },
    ['main.go:5 stale-call medium'],
  ],
}

for (const [title, [before, edit, expected]] of Object.entries(CASES)) {
  test(title, async () => {
    const report = await reviewEdit(before, edit, { CCG_COLLATERAL_TIMEOUT: '60' })
    assert.equal(outline(report), expected)
    assert.equal(report.skipped, [])
  })
}

test('each check can be turned off, and files can be ignored', async () => {
  for (const settings of [{ CCG_RULES_OFF: 'broken-import' }, { CCG_RULES_IGNORE: 'app.js' }]) {
    assert.equal(outline(await reviewEdit({ 'math.js': ADD, 'app.js': USER }, { 'math.js': SUM }, settings)), [])
  }
})

test('with no time left the file is listed as not checked', async () => {
  const report = await reviewEdit(
    { 'math.js': ADD, 'app.js': USER },
    { 'math.js': SUM },
    { CCG_COLLATERAL_TIMEOUT: '0' },
  )
  assert.equal(outline(report), [])
  assert.match(report.skipped[0].reason, /ran out.*not checked/)
})

test('a file that overwhelms the parser is listed as not checked', async () => {
  const report = await reviewEdit({}, { 'deep.js': `a = ${'['.repeat(50_000)}${']'.repeat(50_000)}\n` })
  assert.equal(outline(report), [])
  assert.match(report.skipped[0].reason, 'not checked')
})

test.run()
