import * as assert from 'uvu/assert'
import { factsOf } from '../../../src/codemap/extract/facts-of.ts'
import { logic } from '../../../src/serve/web/flow/logic.ts'
import { createSuite } from '../../support/suite.js'

const test = createSuite('flow graphs')

async function flowOf(path, text) {
  const definition = (await factsOf(path, text)).definitions.find(({ name }) => name === 'f')
  const drawing = await logic({ edgesFrom: () => [] }, { definitions: new Set() }, definition, text)
  const name = (id) => drawing.boxes.find((box) => box.id === id).label
  return {
    ...drawing,
    steps: drawing.arrows.map(({ from, to, label }) => `${name(from)} -${label ?? ''}> ${name(to)}`),
  }
}

// Each row gives every arrow of its function.
const CASES = {
  'a.ts': [
    'function f(xs) { outer: for (const x of xs) { while (x) { if (a) continue outer; else break } } try { g() } catch (e) { throw e } finally { h() } }',
    `f -> outer | outer -> for (const x of xs) | for (const x of xs) -> while (x) | while (x) -> if (a) | if (a) -yes> continue outer
     if (a) -no> break | while (x) -done> for (const x of xs) | break -> for (const x of xs) | continue outer -> for (const x of xs)
     for (const x of xs) -done> try | try -> g() | try -throws> catch (e) | catch (e) -> throw e | g() -> finally | finally -> h() | h() -> end`,
  ],
  'b.js': [
    'const f = (k) => { switch (k) { case 1: a(); case 2: b(); break; default: return 0 } each(() => { c() }) }',
    `f -> switch (k) | switch (k) -1> a() | a() -> b() | switch (k) -2> b() | switch (k) -default> return 0
     b() -> each(() => … | each(() => … -closure> c() | each(() => … -> end`,
  ],
  'a.py': [
    'def f(x):\n    """Doc."""\n    if a:  # why\n        return 1\n    elif b:\n        raise E\n    else:\n        g()\n    for y in x:\n        with y:\n            h()\n    else:\n        k()\n',
    `f -> if a | if a -yes> return 1 | if a -no> elif b | elif b -yes> raise E | elif b -no> g() | g() -> for y in x
     for y in x -> with y | with y -> h() | h() -> for y in x | for y in x -done> k() | k() -> end`,
  ],
  'a.go': [
    'package a\nfunc f() {\nfor {\nif err := g(); err != nil {\nreturn\n}\nswitch k {\ncase 1:\na()\ncase 2:\nb()\n}\n}\n}\n',
    `f -> for | for -> if err := g(); err != nil | if err := g(); err != nil -yes> return | if err := g(); err != nil -no> switch k
     switch k -1> a() | switch k -2> b() | a() -> for | b() -> for | switch k -otherwise> for`,
  ],
  'a.rs': [
    'fn f() { loop { match k { A => break, B => g(), } } let v = if a { 1 } else { 2 }; }',
    `f -> loop | loop -> match k | match k -A> break | match k -B> g() | g() -> loop | break -> if a
     if a -yes> 1 | if a -no> 2 | 1 -> let v = if a … | 2 -> let v = if a … | let v = if a … -> end`,
  ],
  'A.java': [
    'class A { void f() { do { switch (k) { case 1 -> a(); default -> b(); } } while (c); } }',
    `f -> do | do -> switch (k) | switch (k) -1> a() | switch (k) -default> b() | a() -> while (c) | b() -> while (c)
     while (c) -yes> do | while (c) -no> end`,
  ],
  'a.c': [
    'int f(void) { if (a) goto out; g(); out: return 0; }',
    'f -> if (a) | if (a) -yes> goto out | if (a) -no> g() | g() -> out | out -> return 0 | goto out -> out',
  ],
  'A.cs': [
    'class A { void f() { foreach (var x in xs) { switch (x) { case 1: a(); break; default: return; } } } }',
    `f -> foreach (var x in xs) | foreach (var x in xs) -> switch (x) | switch (x) -1> a() | switch (x) -default> return
     a() -> foreach (var x in xs) | foreach (var x in xs) -done> end`,
  ],
  'a.zig': [
    'fn f() void { while (a) { if (b) { return; } else { g(); } } }',
    'f -> while (a) | while (a) -> if (b) | if (b) -yes> return | if (b) -no> g() | g() -> while (a) | while (a) -done> end',
  ],
}

for (const [path, [text, expected]] of Object.entries(CASES)) {
  test(`follows ${path}`, async () => {
    const steps = (await flowOf(path, text)).steps.map((step) => step.replace(/^A\./, ''))
    assert.equal(steps.sort(), expected.split(/ \| |\n +/).sort())
  })
}

test('folds nested blocks before it leaves steps out, and says so', async () => {
  const block = 'if (a) { if (b) { one() } else { two() } }\n'
  const nested = await flowOf('a.js', `function f() {\n${block.repeat(20)}}`)
  assert.equal([nested.boxes.length, nested.notes], [42, ['20 nested blocks folded']])
  const long = await flowOf('a.js', `function f() {\n${block.repeat(100)}}`)
  assert.equal([long.boxes.length, long.notes.at(-1)], [60, 'the last 42 steps not drawn'])
})

test.run()
