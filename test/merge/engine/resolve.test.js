import * as assert from 'uvu/assert'
import { TooSlow } from '../../../src/merge/engine/outline/outline.ts'
import { outlinerFor } from '../../../src/merge/engine/outline/outliner.ts'
import { LIMITS } from '../../../src/merge/engine/resolve.ts'
import { createSuite } from '../../support/suite.js'
import { HAZARDS, SAFE } from './cases.js'
import { merge, swapped, versions } from './support.js'

const test = createSuite('resolveText')
const tokens = (text) => text.match(/\w+|\S/g).sort()

for (const [title, path, notation] of SAFE)
  test(`resolves ${title}`, async () => {
    const sides = versions(notation)
    const { outcome, text, segments } = await merge(path, sides)
    assert.fixture(text, sides.merged)
    assert.is(outcome, 'safe', `${outcome}: ${segments.map(({ reason }) => reason).join('')}`)
    const reversed = await merge(path, swapped(sides))
    assert.equal([reversed.outcome, tokens(reversed.text)], ['safe', tokens(text)])
  })

for (const [title, path, notation] of HAZARDS)
  test(`leaves ${title} to a person`, async () => {
    for (const sides of [versions(notation), swapped(versions(notation))])
      assert.match((await merge(path, sides)).outcome, /open|plausible/)
  })

test('leaves markers around only the lines that both sides changed', async () => {
  const { text } = await merge('a.js', versions('a(«1¦2¦1»)\nb(«1¦1¦3»)\nc(«1¦4¦5»)\nd(«1¦1¦6»)\n'))
  assert.fixture(text, 'a(2)\nb(3)\n<<<<<<<\nc(4)\n|||||||\nc(1)\n=======\nc(5)\n>>>>>>>\nd(6)\n')
})

test('reopens only the conflict that the validator refuses', async () => {
  const { segments } = await merge('a.yml', versions('a: «1¦2¦1»\nb: «1¦1¦3»\nc: 0\nd: 0\n«¦e: 1\n¦e: 2\n»'))
  assert.equal(
    segments.map(({ kind }) => kind),
    ['resolved', 'clean', 'open'],
  )
})

test('says why a proposal is only plausible', async () => {
  const { segments } = await merge('a.js', versions('«¦a()\n¦b()\n»c()\n'))
  assert.equal(
    [segments[0].rule, segments[0].reason],
    ['both-added', 'both sides added here, and the order may matter'],
  )
})

test('keeps markers where a doubtful result would be our side unchanged', async () => {
  const sides = versions('limit = "«1.0.0¦3.0.0¦2.0.0»"\n')
  assert.is((await merge('a.py', sides)).outcome, 'open')
  assert.is((await merge('a.py', swapped(sides))).outcome, 'plausible')
})

test('keeps markers where the result would use a name that is no longer declared', async () => {
  const broken = [
    ['a.py', '«import os\n¦¦import os\nimport re\n»\n\ndef f():\n    return «1¦1¦os.sep»\n'],
    ['a.js', 'function f(«n¦count¦n») {\n«¦¦  check(n)\n»}\n'],
  ]
  for (const [path, notation] of broken)
    for (const sides of [versions(notation), swapped(versions(notation))])
      assert.is((await merge(path, sides)).outcome, 'open', path)
})

test('leaves a file past the size limit alone', async () => {
  const notation = 'a(«1¦2¦1»)\nb(«1¦1¦3»)\n'
  assert.is((await merge('a.js', versions(notation))).outcome, 'safe')
  assert.is((await merge('a.js', versions(`${notation}// ${'x'.repeat(LIMITS.file)}\n`))).outcome, 'open')
})

test('stops parsing at the deadline', async () => {
  const outliner = await outlinerFor('a.js', 0)
  assert.throws(
    () => outliner.of('call(1, 2)\n'.repeat(2000)),
    (error) => error instanceof TooSlow,
  )
  assert.equal((await outlinerFor('a.js')).of('call()\n').errors(), [])
})

test.run()
