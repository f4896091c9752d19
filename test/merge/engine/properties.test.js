// Random edits to files whose every word is unique, so that each word's fate can be told from the outside.
import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { createSuite } from '../../support/suite.js'
import { merge, swapped } from './support.js'

const test = createSuite('merge properties')
const RUNS = { seed: 4, numRuns: 150 }

const FORMATS = {
  'a.js': (rows, pad) => `function f() {\n${rows.map(([a, b]) => `${pad}${a}(${b})\n`).join('')}}\n`,
  'b.ts': (rows, pad) => `import {${rows.map(([a, b]) => `${pad}${a} as ${b}`).join(',')} } from 'x'\n`,
  'c.py': (rows, pad) => rows.map(([a, b]) => `def ${a}():\n${pad}return ${b}\n`).join('\n\n'),
  'd.json': (rows, pad) => `{\n${rows.map(([a, b]) => `${pad}"${a}": "${b}"`).join(',\n')}\n}\n`,
  'e.yml': (rows, pad) => `top:\n${rows.map(([a, b]) => `${pad}${a}: ${b}\n`).join('')}`,
  'CHANGELOG.md': (rows) => `# Log\n\n${rows.map(([a, b]) => `- ${a} ${b}\n`).join('')}`,
}

const edit = fc.record({
  kind: fc.constantFrom('insert', 'delete', 'name', 'value', 'move'),
  at: fc.nat(6),
  to: fc.nat(6),
})
const side = fc.record({
  edits: fc.array(edit, { minLength: 1, maxLength: 3 }),
  pad: fc.constantFrom('  ', '  ', '    '),
})
const scenario = fc.record({ path: fc.constantFrom(...Object.keys(FORMATS)), ours: side, theirs: side })
const BASE = [0, 1, 2, 3, 4].map((id) => Object.assign([`w_name${id}`, `w_value${id}`], { id }))

function applied(edits, tag) {
  const rows = [...BASE]
  for (const [n, { kind, at, to }] of edits.entries()) {
    const i = at % rows.length
    const changed = (row) => Object.assign(row, { id: rows[i].id })
    if (kind === 'insert') rows.splice(at, 0, [`w_${tag}name${n}`, `w_${tag}value${n}`])
    if (kind === 'delete') rows.splice(i, 1)
    if (kind === 'name') rows[i] = changed([`w_${tag}name${n}`, rows[i][1]])
    if (kind === 'value') rows[i] = changed([rows[i][0], `w_${tag}value${n}`])
    if (kind === 'move') rows.splice(to, 0, ...rows.splice(i, 1))
  }
  return rows
}

function sidesOf({ path, ours, theirs }) {
  const write = FORMATS[path]
  return {
    base: write(BASE, '  '),
    ours: write(applied(ours.edits, 'our'), ours.pad),
    theirs: write(applied(theirs.edits, 'their'), theirs.pad),
  }
}

const words = (text) => (text.match(/w_\w+/g) ?? []).sort()

test('no edit is lost', () =>
  fc.assert(
    fc.asyncProperty(scenario, async (drawn) => {
      const sides = sidesOf(drawn)
      const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map(words)
      const wanted = [...new Set([...ours, ...theirs])].filter(
        (word) => !base.includes(word) || (ours.includes(word) && theirs.includes(word)),
      )
      const { outcome, text } = await merge(drawn.path, sides)
      if (outcome === 'safe') assert.equal(words(text), wanted.sort())
      else if (outcome !== 'clean')
        assert.equal(
          wanted.filter((word) => !words(text).includes(word)),
          [],
        )
    }),
    RUNS,
  ))

test('a safe result keeps each name with its own value', () =>
  fc.assert(
    fc.asyncProperty(scenario, async (drawn) => {
      const { outcome, text } = await merge(drawn.path, sidesOf(drawn))
      if (outcome !== 'safe') return
      const rows = [...BASE, ...applied(drawn.ours.edits, 'our'), ...applied(drawn.theirs.edits, 'their')]
      for (const [, name, value] of text.matchAll(/(w_\w+)[\s\S]*?(w_\w+)/g)) {
        const [named, valued] = [rows.find((row) => row[0] === name), rows.find((row) => row[1] === value)]
        assert.ok(named === valued || (named.id !== undefined && named.id === valued.id), `${name} has ${value}`)
      }
    }),
    RUNS,
  ))

test('swapping the sides changes at most the order', () =>
  fc.assert(
    fc.asyncProperty(scenario, async (drawn) => {
      const sides = sidesOf(drawn)
      const [one, two] = [await merge(drawn.path, sides), await merge(drawn.path, swapped(sides))]
      assert.is(two.outcome === 'safe', one.outcome === 'safe')
      const tokens = ({ text }) => text.match(/\w+|\S/g).sort()
      if (one.outcome !== 'open' && two.outcome !== 'open') assert.equal(tokens(two), tokens(one))
    }),
    RUNS,
  ))

test.run()
