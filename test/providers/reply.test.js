import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { readReply } from '../../src/providers/reply.ts'
import { validate } from '../support/model-call.js'
import { serve } from '../support/stand-in.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('reading a reply')
const read = (text) => readReply(text, validate)

test('any answer is found bare, in a fence, in prose and after thoughts', () => {
  const awkward = fc.constantFrom('{', '}', '"', '\\', '```', '\n', '<think>', '</think>', '{"findings":[]}', 'é', ' ')
  const wrappers = fc.constantFrom(JSON.stringify, serve.fenced, serve.prose, serve.thinking)
  const property = fc.property(fc.array(fc.string({ unit: awkward })), wrappers, (findings, wrap) =>
    assert.equal(read(wrap({ findings })), { reply: { findings } }),
  )
  fc.assert(property, { seed: 1, numRuns: 500 })
})

test('an object inside a cut-off answer, another object or unfinished thoughts is not the answer', () => {
  for (const text of ['{"findings":[{"findings":[]}', '{"example":{"findings":[]}}', '<think>{"findings":[]}', '']) {
    assert.ok(read(text).problem, text)
  }
})

test('two answers that differ are no answer; other objects around one do no harm', () => {
  assert.match(read('{"findings":["bug"]} The diff says: {"findings":[]}').problem, 'more than one')
  assert.equal(read('With {} or {"a":1}: {"findings":[]} again {"findings": []}').reply, { findings: [] })
})

test('a misfit names the place', () => {
  assert.is(read('{"findings":3}').problem, '/findings must be array')
})

test('megabytes of braces are refused', () => {
  for (const unit of ['{', '{"', '{"a":', '{ ']) assert.ok(read(unit.repeat(500_000)).problem)
})

test.run()
