import * as assert from 'uvu/assert'
import { factsOf } from '../../../src/codemap/extract/facts-of.ts'
import { TOKEN } from '../../support/samples.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('facts')
const outline = ({ qualifiedName, kind, exported, parameters, test }) =>
  [
    kind,
    qualifiedName +
      (parameters
        ? `(${parameters.map(({ name, kind }) => name + { required: '', optional: '?', rest: '*', keywords: '**' }[kind])})`
        : ''),
    exported && 'public',
    test,
  ]
    .filter(Boolean)
    .join(' ')

const OUTLINES = [
  [
    'a.test.ts',
    `export class A { private n = 1; m(a, b = 1, ...c) {} }\nconst K = 1\nenum E { X }\ndescribe('s', () => it('t', () => {}))`,
    'class A public|field A.n|method A.m(a,b?,c*) public|constant K|enum E|constant E.X|test s suite|test s.t case',
  ],
  [
    'test_a.py',
    'LIMIT = 1\nLIMIT = 2\nclass TestA:\n  def test_b(self, a, *, b=1, **c): pass\ndef _f(*a): pass\n',
    'constant LIMIT public|class TestA public suite|method TestA.test_b(a,b?,c**) public case|function _f(a*)',
  ],
  [
    'a_test.go',
    'package a\nconst K = 1\ntype T struct { x int }\nfunc (t *T) M(a, b int, c ...int) {}\nfunc TestM(t *testing.T) {}\n',
    'constant K public|class T public|field T.x|method T.M(a,b,c*) public|function TestM(t) public case',
  ],
  [
    'a.rs',
    'pub struct S;\nimpl S { pub fn m(&self, a: u8) {} }\n#[cfg(test)]\nmod tests { #[test]\nfn t() {} }',
    'class S public|method S.m(a) public|module tests suite|function tests.t() case',
  ],
  [
    'A.java',
    'class A { private static final int K = 1; A(int... a) {} @Test void t() {} }',
    'class A public|constant A.K|constructor A.A(a*) public|method A.t() public case',
  ],
  [
    'A.cs',
    'public class A { const int K = 1; public A(int a = 1, params int[] b) {} [Fact] public void T() {} }',
    'class A public|constant A.K|constructor A.A(a?,b*) public|method A.T() public case',
  ],
  [
    'a.c',
    '#define K 1\ntypedef struct { int x; } S;\nstatic int f(void) {}\nint g(char *s, ...);\n',
    'constant K public|class S public|field S.x public|function f()|function g(s,*) public',
  ],
  [
    'a.cc',
    'class A { A(int a = 1); };\nTEST(Suite, Name) { f(); }\nTEST_CASE("a b") { f(); }\n',
    'class A public|constructor A.A(a?) public|test Suite.Name public case|test a b case',
  ],
  [
    'a.zig',
    'pub const S = struct { x: u8, fn m(self: S, a: u8) void {} };\ntest "t" {}\n',
    'class S public|field S.x public|method S.m(a)|test t case',
  ],
  [
    'a.proto',
    'message M { int32 x = 1; }\nservice S { rpc R(M) returns (M); }\n',
    'class M public|field M.x public|interface S public|method S.R() public',
  ],
]

for (const [path, text, expected] of OUTLINES) {
  test(`the definitions of ${path}`, async () => {
    assert.equal((await factsOf(path, text)).definitions.map(outline), expected.split('|'))
  })
}

test('signature, summary and measures', async () => {
  const text = `/**\r\n * Sums it up. More.\r\n * @param a x\r\n */\r\nexport function f(\r\n  a: number\r\n): void {\r\n for (;;) { if (a && b) {} else if (c) {} }\r\n}`
  const [{ signature, doc, complexity, nesting, loopDepth, line, column }] = (await factsOf('a.ts', text)).definitions
  assert.equal([signature, doc], ['export function f( a: number ): void', 'Sums it up.'])
  assert.equal([complexity, nesting, loopDepth, line, column], [5, 2, 1, 5, 16])
})

test('a hash ignores comments and layout, and nothing else', async () => {
  const hash = async (path, text, key = 'hash') => (await factsOf(path, text)).definitions[0][key]
  const plain = await hash('a.js', `function f(a) { return g(a, 'x y') }`)
  assert.is(await hash('a.js', `function f(\n a, // why\n) {\n return g(a, "x y");\n}`), plain)
  assert.is.not(await hash('a.js', `function f(a) { return g(a, 'x  y') }`), plain)
  assert.is.not(
    await hash('a.py', 'def f():\n if a:\n  b()\n  c()\n'),
    await hash('a.py', 'def f():\n if a:\n  b()\n c()\n'),
  )
  assert.is.not(await hash('a.py', 'A = "a\\nb"'), await hash('a.py', 'A = "a\\nc"'))
  assert.is(
    await hash('a.js', 'class A { m() { a } }', 'ownHash'),
    await hash('a.js', 'class A { m() { b } }', 'ownHash'),
  )
})

test('notes, annotations and skip marks find their function', async () => {
  const { notes, annotations, definitions, skip } = await factsOf(
    'a.py',
    '# `ccc:skip` is inert\n\n# ccc:serves http GET /users\n@route\ndef a():\n  # ccc:calls billing.charge\n  pass  # TODO: later\n\n# ccc:skip\ndef b(): pass\n',
  )
  assert.equal(notes, [{ marker: 'TODO', text: 'later', line: 7, within: 0 }])
  assert.equal(
    annotations.map(({ direction, transport, key, within }) => [direction, transport, key, within]),
    [
      ['serves', 'http', 'GET /users', 0],
      ['calls', undefined, 'billing.charge', 0],
    ],
  )
  assert.equal([skip, ...definitions.map((each) => each.skip)], [undefined, undefined, true])
})

test('no secret is copied into the facts', async () => {
  const text = `/** Uses ${TOKEN} */\nfunction f(t = '${TOKEN}') { g('${TOKEN}').h(); '${TOKEN}'.trim() } // TODO: drop ${TOKEN}\nit('${TOKEN}', () => {})\nconst k = '${TOKEN}', { '${TOKEN}': v } = o`
  assert.not.match(JSON.stringify(await factsOf('a.js', text)), TOKEN.slice(4, 20))
})

test('deep nesting, long chains and huge lines neither overflow nor hang', async () => {
  const count = 5000
  const aliases = Array.from({ length: count }, (_, at) => `const a${at} = a${at + 1}`).join('\n')
  for (const text of [
    'f('.repeat(count) + ')'.repeat(count),
    `a${'.b()'.repeat(count)}`,
    `${'function f() {'.repeat(count)}${'}'.repeat(count)}`,
    `{ ${aliases}\na0() }`,
    `// TODO ${' '.repeat(200_000)}x`,
  ]) {
    assert.equal((await factsOf('a.js', text)).errors, [])
  }
})

test.run()
