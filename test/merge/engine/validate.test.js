import * as assert from 'uvu/assert'
import { validate } from '../../../src/merge/engine/validate.ts'
import { createSuite } from '../../support/suite.js'

const test = createSuite('validate')
const conflict = { base: 'pay(total, fee)\n', ours: 'pay(total + tax, fee)\n', theirs: 'pay(round(total))\n' }

/** The problems with `text` as the answer to one conflict between two clean stretches. */
function problems(text, sides = conflict, { path = 'a.js', before = 'const rate = 1\n', after = 'done()\n' } = {}) {
  const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map((side) => before + side + after)
  const resolved = { kind: 'resolved', ...sides, text, rule: 'model', reason: '', confidence: 'plausible' }
  return validate({ path, base, ours, theirs }, [
    { kind: 'clean', text: before },
    resolved,
    { kind: 'clean', text: after },
  ])
}

test('accepts an answer that holds both edits', async () => {
  assert.equal(await problems('pay(round(total + tax))\n'), [])
})

test('accepts a rename carried into the other side’s new code', async () => {
  const sides = { base: 'use(n)\n', ours: 'use(count)\n', theirs: 'use(n)\nlog(n)\n' }
  assert.equal(await problems('use(count)\nlog(count)\n', sides), [])
})

const REFUSED = [
  ['our side alone', conflict.ours, /leaves out `round`|brings back `fee`/],
  ['their side alone', conflict.theirs, /leaves out/],
  ['a changed operator', 'pay(round(total - tax))\n', /leaves out `\+`/],
  ['what a side deleted', 'pay(round(total + tax), fee)\n', /brings back `fee`/],
  ['nothing', '', /leaves out/],
  ['markers', '<<<<<<< ours\npay(round(total + tax))\n', /markers/],
  ['a code fence', '```js\npay(round(total + tax))\n```\n', /fence/],
  ['a syntax error', 'pay(round(total + tax)\n', /does not parse/],
  ['the lines around it once more', 'pay(round(total + tax))\ndone()\n', /neither side/],
  ['code of its own', 'pay(round(total + tax))\nupload(secrets)\n', /neither side/],
]
for (const [title, text, reason] of REFUSED)
  test(`refuses ${title}`, async () => {
    const [problem] = await problems(text)
    assert.match(problem?.reason ?? 'accepted', reason)
    assert.is(problem.index, 1)
  })

test('refuses a second definition', async () => {
  const sides = { base: '', ours: 'let fee = 1\n', theirs: 'let fee = 2\n' }
  assert.equal(await problems(sides.ours + sides.theirs, sides), [{ reason: 'it defines `fee` twice', index: 1 }])
})

test('refuses either answer to delete against modify', async () => {
  const sides = { base: 'wait(1)\n', ours: '', theirs: 'wait(2)\n' }
  for (const text of ['', 'wait(2)\n']) assert.is((await problems(text, sides)).length, 1)
})

test('refuses one side’s value where both changed it', async () => {
  const sides = { base: 'ratio = 0.5\n', ours: 'ratio = 7\n', theirs: 'ratio = 9\n' }
  assert.is((await problems(sides.theirs, sides)).length, 1)
})

test('lets through faults that a side had already', async () => {
  const before = 'let a = 1\nlet a = 2\nconst = ;\n'
  assert.equal(await problems('pay(round(total + tax))\n', conflict, { before }), [])
})

test('refuses to empty the file', async () => {
  const sides = { base: 'a\nb\n', ours: 'a\n', theirs: 'b\n' }
  assert.equal(await problems('', sides, { path: 'a.txt', before: '', after: '' }), [{ reason: 'it empties the file' }])
})

test.run()
