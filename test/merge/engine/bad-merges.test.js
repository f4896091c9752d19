// Each folder under fixtures/ restates a wrong merge that some structural merge tool has made.
import { readdirSync, readFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import * as assert from 'uvu/assert'
import { createSuite } from '../../support/suite.js'
import { merge } from './support.js'

const test = createSuite('known bad merges')
const fixtures = join(import.meta.dirname, 'fixtures')
const HELD = ['09-initialiser-list']

for (const name of readdirSync(fixtures))
  test(name, async () => {
    const extension = extname(readdirSync(join(fixtures, name))[0])
    const [base, ours, theirs, expected] = ['base', 'ours', 'theirs', 'expected'].map((version) =>
      readFileSync(join(fixtures, name, version + extension), 'utf8'),
    )
    const { text, outcome } = await merge(`file${extension}`, { base, ours, theirs })
    assert.fixture(text, expected)
    assert.is(outcome, expected.includes('|||||||') ? 'open' : HELD.includes(name) ? 'plausible' : 'safe')
  })

test.run()
