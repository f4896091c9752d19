import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { render } from '../../src/merge/engine/segments.ts'
import { drawSegments, parseMarkers } from '../../src/merge/markers.ts'
import { createSuite } from '../support/suite.js'

const test = createSuite('markers')
const labels = { base: 'base', ours: 'HEAD', theirs: 'a b' }

test('drawing and parsing markers keeps both sides, in every style and line ending', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', '', '<<<<<<< x', '=======', '>>>>>>>>>>', 'x <<<<<<<<< y'), {
    maxLength: 4,
  })
  const file = fc.array(fc.tuple(lines, lines, lines, lines), { minLength: 1, maxLength: 3 })
  const property = (parts, eol, name) => {
    const plan = parts.flatMap((part) => {
      const [text, base, ours, theirs] = part.map((some) => some.map((line) => line + eol).join(''))
      return [
        { kind: 'clean', text },
        { kind: 'open', base, ours, theirs },
      ]
    })
    const parsed = parseMarkers(drawSegments(plan, { name, size: 9, labels }).join(''), 9)
    for (const side of name === 'diff3' ? ['base', 'ours', 'theirs'] : ['ours', 'theirs']) {
      assert.is(render(parsed, side), render(plan, side))
    }
  }
  fc.assert(fc.property(file, fc.constantFrom('\n', '\r\n'), fc.constantFrom('merge', 'diff3', 'zdiff3'), property), {
    seed: 1,
    numRuns: 300,
  })
})

test('lines that both sides share stay outside the markers, except in diff3', () => {
  const plan = [{ kind: 'open', base: 'o\n', ours: 'a\nx\nz\n', theirs: 'a\ny\nz\n' }]
  const drawn = (name) => drawSegments(plan, { name, size: 1, labels })[0].replaceAll('\n', ' ')
  assert.is(drawn('merge'), 'a < HEAD x = y > a b z ')
  assert.is(drawn('zdiff3'), 'a < HEAD x | base o = y > a b z ')
  assert.is(drawn('diff3'), '< HEAD a x z | base o = a y z > a b ')
})

test.run()
