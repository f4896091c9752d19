import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { excerptsOf } from '../../../src/review/models/excerpt.ts'
import { ground } from '../../../src/review/models/ground.ts'
import { matchClaims } from '../../../src/review/models/match.ts'
import { CART, offByOne } from '../../support/reviewing.js'
import { createSuite } from '../../support/suite.js'

const test = createSuite('excerpts, grounding and matching')

const cut = (before, after, room = 1e6) => excerptsOf({ path: 'cart.js', status: 'modified' }, before, after, room)
const steps = (name, count, indent) => Array.from({ length: count }, (_, at) => `${indent}${name}(${at})\n`).join('')

test('a hunk comes with its whole method and the head of its class, and no far code', () => {
  const layouts = [
    [(name) => `    def ${name}(\n        self,\n    ):\n${steps(name, 40, '        ')}\n`, 'class Shop:\n'],
    [(name) => `\tvoid ${name}()\n\t{\n${steps(name, 40, '\t\t')}\t}\n\n`, 'class Shop\n{\n'],
  ]
  for (const [method, head] of layouts) {
    const before = head + ['open', 'stock', 'sell', 'close'].map(method).join('')
    const [{ text }] = cut(before, before.replace('sell(20)', 'sell(-20)'))
    for (const part of ['class Shop', /(def|void) sell\(/, 'sell(0)', 'sell(39)']) assert.match(text, part)
    assert.not.match(text, /open|stock\(20\)|close\(20\)/)
  }
})

test('every added line is shown once under its true number, however the file is split', () => {
  const lines = fc.array(fc.constantFrom('a()', '  b()', '    c()', '}', '', '価格'), { maxLength: 60 })
  const property = fc.property(lines, lines, fc.integer({ min: 40, max: 400 }), (old, now, room) => {
    const [before, after] = [old, now].map((each) => each.map((line) => `${line}\r\n`).join(''))
    const rows = cut(before, after, room).flatMap((excerpt) => excerpt.rows)
    const count = (wanted) => rows.filter(({ mark }) => mark === wanted).length
    assert.is(count('+') - count('-'), now.length - old.length)
    for (const { mark, line, text } of rows) if (mark !== '-') assert.is(text, now[line - 1])
  })
  fc.assert(property, { seed: 3, numRuns: 200 })
})

const guarded = CART.replace('  let sum', '  if (!items) return 0\n  let sum')
const [excerpt] = cut(guarded, CART + steps('pad', 20, ''))
const lineOf = (changes) => {
  const place = ground(offByOne(changes), [excerpt])
  return place && excerpt.rows[place.rows[0]].line
}

test('a quote is found despite spacing, a copied gutter, a path prefix or a small miscount', () => {
  const quotes = ['i<=items.length', '   3   for (let i = 0;', 'let sum = 0\nfor (let i']
  for (const changes of [...quotes.map((quote) => ({ quote })), { file: 'b/cart.js' }, { line: 6 }]) {
    assert.is(lineOf(changes), 3, JSON.stringify(changes))
  }
  assert.is(lineOf({ quote: '- if (!items) return 0', line: 2 }), 2)
  assert.ok(ground(offByOne({ line: 30 }), cut(CART, '')), 'in a deleted file')
})

test('a quote that is absent, elsewhere or says nothing is not', () => {
  const removedElsewhere = { quote: 'if (!items) return 0', line: 20 }
  for (const changes of [
    removedElsewhere,
    { quote: 'i < items.length' },
    { line: 20 },
    { quote: '' },
    { quote: ') {' },
  ]) {
    assert.is(lineOf(changes), undefined, JSON.stringify(changes))
  }
})

test('claims are joined when they lie close and read alike', () => {
  const claim = (row, title) => ({ rows: [row], title, detail: '', severity: 'high' })
  const sizes = (ours, theirs) => {
    const readings = [ours, theirs].map((claims) => ({ model: {}, opinions: new Map([[excerpt, { claims }]]) }))
    return matchClaims([excerpt], readings).map(({ voices }) => voices.length)
  }
  const overrun = claim(3, 'Loop reads past the array end')
  assert.equal(sizes([overrun], [claim(3, 'Off by one at the end')]), [2])
  assert.equal(sizes([overrun], [claim(3, 'Prices are summed as strings')]), [1, 1])
  assert.equal(sizes([overrun], [claim(4, 'Reading past the end of the array')]), [2])
  assert.equal(sizes([overrun], [claim(4, 'Prices are summed as strings')]), [1, 1])
  assert.equal(sizes([overrun], [claim(25, overrun.title)]), [1, 1])
  assert.equal(sizes([overrun, claim(3, 'Slow')], [overrun]), [2, 1])
})

test.run()
