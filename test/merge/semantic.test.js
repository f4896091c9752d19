import * as assert from 'uvu/assert'
import { findSemanticConflicts } from '../../src/merge/semantic.ts'
import { workspaceOf } from '../support/rules.js'
import { createRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('semantic conflicts')

async function titlesAfter(files, ours, theirs) {
  const repo = createRepo({ files }).with({ CCG_COLLATERAL_TIMEOUT: '60' })
  repo.git('switch', '-c', 'topic')
  repo.commit('Theirs', theirs)
  repo.git('switch', 'main')
  repo.commit('Ours', ours)
  const tree = repo.git('merge-tree', '--write-tree', 'main', 'topic')
  const semantic = await findSemanticConflicts(await workspaceOf(repo), ['main', 'topic'], tree)
  assert.is(semantic?.unchecked, undefined)
  return semantic?.conflicts.map(({ title }) => title) ?? []
}

/** One side adds `first` near the top of a file, and the other `last` near its end. */
function bothAdd(path, first, last, head = '', tail = '') {
  const file = (top, bottom) => ({ [path]: `${head}${top}\n\n\n\n\n${bottom}${tail}` })
  return titlesAfter(file('', ''), file(`${first}\n`, ''), file('', `${last}\n`))
}

test('the same method from both sides', async () => {
  const method = '    def f(self):\n        pass'
  assert.equal(await bothAdd('a.py', method, method, 'class A:\n    x = 1\n'), ['A.f is now defined twice'])
  assert.equal(await bothAdd('A.java', 'void f(int a) {}', 'void f(int b) {}', 'class A {\n', '}\n'), [
    'A.f is now defined twice',
  ])
})

test('the same constant from both sides', async () => {
  assert.equal(await bothAdd('a.ts', 'const LIMIT = 1', 'const LIMIT = 2'), ['LIMIT is now defined twice'])
})

test('the same function in two files of a Go package, unless each is for its own system', async () => {
  const [base, code] = [{ 'go.mod': 'module m\n' }, 'package m\n\nfunc F() {}\n']
  assert.equal(await titlesAfter(base, { 'a.go': code }, { 'b.go': code }), ['F is now defined twice'])
  assert.equal(await titlesAfter(base, { 'a_linux.go': code }, { 'a_windows.go': code }), [])
})

const NAMESAKES = {
  overloads: ['A.java', 'void f(int a) {}', 'void f(String a) {}', 'class A {\n', '}\n'],
  'a getter and a setter': ['a.js', 'get x() {}', 'set x(a) {}', 'class A {\n', '}\n'],
  'a type and a value': ['a.ts', 'export type A = 1', 'export const A = 1'],
  'methods of two objects': ['a.js', 'use({ run() {} })', 'use({ run() {} })'],
  'helpers of two tests': ['a.js', "it('a', () => { function f() {} })", "it('b', () => { function f() {} })"],
  'methods of two traits': ['a.rs', 'impl B for A { fn fmt(&self) {} }', 'impl C for A { fn fmt(&self) {} }'],
}
for (const [title, sides] of Object.entries(NAMESAKES)) {
  test(`${title} may share a name`, async () => assert.equal(await bothAdd(...sides), []))
}

test('a moved file that the other side starts to import', async () => {
  const code = 'export const one = 1\n'
  const moved = { 'a.js': null, 'lib/a.js': code }
  assert.equal(await titlesAfter({ 'a.js': code }, moved, { 'app.js': "import { one } from './a.js'\n" }), [
    './a.js is still imported',
  ])
})

test.run()
