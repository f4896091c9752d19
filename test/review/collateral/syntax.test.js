import { writeFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { editOf } from '../../../src/review/collateral/edits.ts'
import { damageIn } from '../../../src/review/collateral/lexical/damage.ts'
import { newSyntaxError } from '../../../src/review/collateral/syntax/judge.ts'
import { mayBeBroken } from '../../../src/review/collateral/syntax/screen.ts'
import { scratch } from '../../support/sandbox.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('syntax errors in source code')

const edit = (path, text, before = '') => editOf({ path }, before, text)

/** With no PATH, so that the answer does not depend on which languages are installed. */
async function severity(path, text, before, env = { PATH: scratch() }) {
  const one = edit(path, text, before)
  return mayBeBroken(one) ? (await newSyntaxError(one, env))?.severity : undefined
}

const BROKEN = [
  ['a.js', 'function f( {\n'],
  ['a.js', 'const x = ;\n'],
  ['a.mjs', "import { a b } from './b.js'\n"],
  ['a.js', 'let a\nlet a\n'],
  ['a.jsx', 'export const A = () => <p>text</div>\n'],
  ['broken.js', 'retrun x\n'],
  ['test/a.test.js', "test('a', () => {\n"],
  ['a.ts', 'export function f(a: number {\n  return a\n}\n'],
  ['a.ts', 'const x: number = 1 +;\n'],
  ['a.ts', 'const o = {\n  a: 1\n  b: 2,\n}\n'],
  ['a.ts', 'const a =\nif (b) c()\n'],
  ['a.tsx', 'const a = <p>{x</p>\n'],
  ['a.py', 'def f(:\n    pass\n'],
  ['a.py', 'x = "open\n'],
  ['a.go', 'package a\n\nfunc f() {\n'],
  ['a.rs', "fn f<'a>(x: &'a str) { g(x; }\n"],
  ['A.java', 'class A { int f() { return 1; }\n'],
  ['A.java', 'class A { int x = ; }\n'],
  ['a.c', '#ifdef X\n#include "x.h"\n#endif\nint f(void) {\n  return 1;\n'],
  ['a.cpp', 'int f() { /* open\n}\n'],
  ['A.cs', 'class A { void F() { G("x); } }\n'],
]
for (const [path, text] of BROKEN) {
  test(`blocks ${JSON.stringify(text)} in ${path}`, async () => assert.is(await severity(path, text), 'high'))
}

const VALID = [
  ['a.js', "#!/usr/bin/env node\nif (a) /[(']/.test(b)\nreturn\n"],
  ['a.js', "const a = <p>don't {b}</p>\n"],
  ['a.js', 'opaque type A = {| a: ?string |}\nconst f = (a: A): void => {}\n'],
  ['a.js', "import defer * as a from 'a'\nawait using b = a.open()\nexport c from 'c'\n"],
  ['a.js', 'const a = b |> f(%)\n'],
  ['a.js', 'const name = <%= name %>\n'],
  ['a.ts', "export type * from 'a'\nclass A<const in out T> { @b accessor c = <T>d satisfies E }\n"],
  ['a.d.ts', 'export const a: number\nexport function f(a: string): void\n'],
  ['a.py', 'type A[T = int] = list[T]\nx = f"{y["}"]}"\n'],
  ['a.py', '{% if a %}\nimport b\n{% endif %}\n'],
  ['a.rs', `fn f() { let a = r#"{"#; let b = '{'; /* /* } */ { */ }\n`],
  ['a.c', '#if A\nif (a) {\n#else\nif (b) {\n#endif\n}\n'],
  ['a.c', "#if 0\nit's off {\n#endif\n"],
  ['a.c', '#define BEGIN {\nint f(void) BEGIN return 1; }\n'],
  ['a.h', '#ifdef __cplusplus\nextern "C" {\n#endif\nAPI(int) f OF((void));\n#ifdef __cplusplus\n}\n#endif\n'],
  ['a.cpp', `auto a = R"x( ") { )x"; int b = 1'000; struct C : D { using D::operator=; };\n`],
  ['A.cs', 'class A { string a = @"\\", b = $"{F("}")}"; }\n'],
]
for (const [path, text] of VALID) {
  test(`passes ${JSON.stringify(text)} in ${path}`, async () => assert.is(await severity(path, text), undefined))
}

test('a grammar alone can only inform', async () => {
  assert.is(await severity('a.go', 'package a\n\nfunc f() {\n\tg.h(a b)\n}\n'), 'medium')
  assert.is(await severity('A.java', 'class A {\n  int a = 1\n  int b;\n}\n'), 'medium')
})

test('an error that was there is not new, but a lost bracket in such a file is', async () => {
  const unknown = 'const a = @@future\n'
  assert.is(await severity('a.js', `${unknown}f()\n`, unknown), undefined)
  assert.is(await severity('a.js', `${unknown}f(\n`, unknown), 'high')
})

test('fixtures, examples and templates never block', async () => {
  for (const path of ['test/fixtures/a.js', 'examples/a.js', 'docs/a.js', 'templates/a.js']) {
    assert.is.not(await severity(path, 'f(\n'), 'high', path)
  }
})

test("the language's own parser is believed when it accepts, and needs the grammar's word when it rejects", async () => {
  const withPython = (script) => {
    const PATH = scratch()
    writeFileSync(`${PATH}/python3`, `#!/bin/sh\n${script}\n`, { mode: 0o755 })
    return { PATH }
  }
  const rejecting = withPython('echo "<stdin>:1:0: invalid syntax" >&2; exit 1')
  assert.is(await severity('a.py', 'def f()\n    pass\n', '', rejecting), 'high')
  assert.is(await severity('a.py', 'print "a"\n', '', rejecting), 'medium')
  assert.is(await severity('a.py', 'lazy import a b\n', '', rejecting), 'medium')
  assert.is(await severity('a.py', 'def f()\n    pass\n', '', withPython('exit 0')), undefined)
  assert.is(await severity('a.py', 'def f()\n    pass\n', '', withPython('exit 127')), 'medium')
})

test('ordinary code loads no parser', () => {
  const ORDINARY = {
    'a.js':
      "import a, { b as c } from './a.js'\nexport default async function f() {\n  await a(import.meta.url, c)\n}\n",
    'a.ts': 'export function f(a: number, b = `${a}`): string[] {\n  return [a / 2, /[)]/].map(String)\n}\n',
    'a.py': 'def f(a,\n      b):\n    """It (doc."""\n    if a:\n        return [x for x in b]\n    return None\n',
    'a.go': 'package a\n\nfunc f(a ...int) string {\n\treturn g(`)`, a...)\n}\n',
  }
  for (const [path, text] of Object.entries(ORDINARY)) assert.not(mayBeBroken(edit(path, text)), path)
})

test('damage is placed on its line', () => {
  assert.equal(damageIn('// (\nf(a,\n  g(b);\n', 'java'), { line: 2, reason: 'this ( is never closed' })
})

test.run()
