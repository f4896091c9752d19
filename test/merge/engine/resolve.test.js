import * as assert from 'uvu/assert'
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

test.run()
