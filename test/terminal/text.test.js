import { spawnSync } from 'node:child_process'
import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { sideBySide, stringWidth, table, truncate, wrap } from '../../src/terminal/layout.ts'
import { safe } from '../../src/terminal/safe.ts'
import { shellQuote } from '../../src/text.ts'
import { createSuite } from '../support/suite.js'

const test = createSuite('text in a terminal')
const check = (...property) => fc.assert(fc.property(...property), { seed: 7, numRuns: 200 })
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 120 })
const words = textOf('a', 'word ', ' ', '文', '件', 'é', '/', '😀')
const widths = fc.integer({ min: 20, max: 100 })

test('safe text holds no control or direction character', () => {
  check(
    fc.oneof(fc.string({ unit: 'binary' }), textOf('\x1b', '\x9b', '\r', '\n', '\u202e', '\u2066', '[2J')),
    (text) => {
      assert.not.match(safe(text), /[\p{Cc}\p{Bidi_Control}]/u)
    },
  )
})

test('wrapped text fits and loses nothing', () => {
  check(words, widths, (text, width) => {
    const lines = wrap(text, '  - ', width)
    assert.ok(lines.every((line) => stringWidth(line) <= width))
    assert.is(lines.join('').replaceAll(' ', ''), `-${text.replaceAll(' ', '')}`)
  })
})

test('cut text fits, keeps its characters whole, and ends its colours', () => {
  const family = '👩‍👧'
  const texts = textOf('a', '文', 'e\u0301', '𠮷', family, '🇯🇵')
  check(texts, fc.integer({ min: 1, max: 40 }), fc.constantFrom('start', 'middle', 'end'), (text, width, position) => {
    const cut = truncate(`\x1b[31m${text}\x1b[39m`, width, position)
    const [head, tail = ''] = cut.replace('\x1b[31m', '').replace('\x1b[39m', '').split('…')
    assert.ok(cut.indexOf('[31m') > 0 && cut.indexOf('[39m') > cut.indexOf('[31m'))
    assert.ok(text.startsWith(head) && text.endsWith(tail))
    assert.is((head + tail).replace(/a|文|e\u0301|𠮷|🇯🇵/gu, '').replaceAll(family, ''), '')
    assert.ok(stringWidth(cut) <= width && stringWidth(cut) >= Math.min(width - 2, stringWidth(text)))
  })
  assert.equal(
    ['start', 'middle', 'end'].map((position) => truncate('abcdefgh', 5, position)),
    ['…efgh', 'ab…gh', 'abcd…'],
  )
})

test('tables and columns fit', () => {
  check(words, words, widths, (left, right, width) => {
    const columns = [left, right].map((text) => ({ title: text, text }))
    const lines = [
      ...table(
        [
          [left, right],
          [right, left],
        ],
        width,
      ),
      ...sideBySide(columns, width),
    ]
    assert.ok(lines.every((line) => stringWidth(line) <= width))
  })
})

test('a shell reads a quoted word back unchanged', () => {
  const samples = fc.sample(textOf("'", '"', '$(x)', '`', '\\', ' ', '\n', '*', '~', '#', ';', 'a', '='), {
    seed: 7,
    numRuns: 200,
  })
  const { stdout } = spawnSync('sh', ['-c', `printf '%s\\0' ${samples.map(shellQuote).join(' ')}`], {
    encoding: 'utf8',
  })
  assert.equal(stdout.split('\0').slice(0, -1), samples)
})

test.run()
