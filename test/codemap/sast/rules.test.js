import { readdirSync, readFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { mayHoldFinding } from '../../../src/codemap/sast/prefilter.ts'
import { newFindings } from '../../../src/codemap/sast/scan-file.ts'
import { TOKEN } from '../../support/samples.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('sast rules')
const FIXTURES = new URL('fixtures/', import.meta.url)
const inFunction = (...lines) => `function f(a, b) {\n${lines.join('\n')}\n}\n`
const linesOf = async (after, before, options) =>
  (await newFindings({ path: 'a.js', before, after }, options)).map(({ line }) => line)

// In a fixture, a comment gives the severity and rule of each line that is at fault. Every other line is fine.
for (const path of readdirSync(FIXTURES)) {
  test(`${path}: the marked lines and no others`, async () => {
    const text = readFileSync(new URL(path, FIXTURES), 'utf8')
    const lines = text.split('\n')
    const expected = lines.flatMap((line, at) => {
      const mark = /[/#*] ((?:high|medium|low) [a-z-]+)/.exec(line)?.[1]
      return mark ? `${at + 1} ${mark}` : []
    })
    for (const after of [text, text.replaceAll('\n', '\r\n')]) {
      const found = await newFindings({ path, after })
      assert.equal(
        found.map(({ line, severity, source }) => `${line} ${severity} ${source.slice(5)}`),
        expected,
      )
    }
  })
}

test('an id outlives moved lines and new layout, but not another value', async () => {
  const idOf = async (after) => (await newFindings({ path: 'a.js', after }))[0].id
  const id = await idOf(inFunction("eval('x' + a)"))
  assert.is(await idOf(`// 注释\n${inFunction('g()', 'eval(\n  "x"+a,\n);')}`), id)
  assert.is.not(await idOf(inFunction("eval('x' + b)")), id)
})

test('only what a change brings is new', async () => {
  const before = inFunction('eval(a)')
  assert.equal(await linesOf(`\n${before.replace('f(', 'renamed(')}`, before), [])
  assert.equal(await linesOf(`function g(a) { eval(a) }\n${before}`, before), [1])
  assert.equal(await linesOf(inFunction("let c = 'x' + a", 'eval(c)'), inFunction("let c = 'x'", 'eval(c)')), [3])
})

test('comments can allow a line', async () => {
  const text = inFunction('eval(a) // ccg:allow', '// ccg:allow-next-line', 'eval(a)', 'eval(a) // nosec', 'eval(b)')
  assert.equal(await linesOf(text), [6])
})

test('ccc:skip withdraws one function in every language', async () => {
  const functions = {
    'a.go': (name) => `func ${name}(a string) { db.Query("DELETE FROM t WHERE a = " + a) }`,
    'a.rs': (name) => `fn ${name}(a: &str) { md5::compute(a); }`,
    'a.c': (name) => `void ${name}(char *a) { gets(a); }`,
    'A.java': (name) => `class ${name} { void f() { MessageDigest.getInstance("MD5"); } }`,
    'A.cs': (name) => `class ${name} { void F() { MD5.Create(); } }`,
  }
  for (const [path, define] of Object.entries(functions)) {
    const found = await newFindings({ path, after: `${define('f')}\n\n// ccc:skip\n${define('g')}\n` })
    assert.equal([path, ...found.map(({ line }) => line)], [path, 1])
  }
})

test('evidence holds no secret', async () => {
  const [{ detail }] = await newFindings({ path: 'a.js', after: inFunction(`eval('${TOKEN}' + a)`) })
  assert.match(detail, "eval('[REDACTED]' + a)")
})

test('the prefilter passes sinks, input and string building, and nothing else', () => {
  const passes = (text) => mayHoldFinding('a.js', text, `const cp = require('child_process')\n${text}`)
  assert.ok(['eval(a)', "text += ' AND ' + a", 'const id = req.query.id', 'shell: true,'].every(passes))
  assert.not.ok(['return a + b', "const name = 'evaluate'"].some(passes))
  assert.not.ok(mayHoldFinding('notes.md', 'eval(a)', 'eval(a)'))
  assert.not.ok(mayHoldFinding('a.js', 'names.join()', 'eval(a)\nnames.join()'))
})

test('long chains and variables that define each other end', async () => {
  const steps = Array.from({ length: 500 }, () => 'if (b) c = c + c + a')
  assert.equal(await linesOf(inFunction("let c = 'x'", ...steps, 'eval(c)')), [503])
  assert.equal(await linesOf(`let a = b, b = a\n${'function f() { eval(a) }'}`), [2])
})

test.run()
