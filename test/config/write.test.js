import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import * as assert from 'uvu/assert'
import { userConfigPath } from '../../src/config/locations.ts'
import { parseUserConfig } from '../../src/config/user-config.ts'
import { setUserSetting } from '../../src/config/write.ts'
import { scratch } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite("the user's file")

test('after any run of sets and unsets it reads back as the last value of each', () => {
  const name = fc.constantFrom('CCG_CACHE_DIR', 'CCG_REPORT_DIR')
  const value = fc
    .string({ unit: fc.constantFrom('a', ' ', '#', '=', '"', '$', '\\', '文'), maxLength: 8 })
    .map((text) => `x${text}x`)
  const steps = fc.array(fc.tuple(name, fc.option(value, { nil: undefined })), { minLength: 1 })
  const readsBack = (edits) => {
    const env = { HOME: scratch() }
    for (const edit of edits) setUserSetting(env, ...edit)
    const expected = [...new Map(edits)].filter(([, last]) => last !== undefined)
    const stored = parseUserConfig(readFileSync(userConfigPath(env), 'utf8'), 'config')
    assert.equal(Object.fromEntries(stored), Object.fromEntries(expected))
  }
  fc.assert(fc.property(steps, readsBack), { seed: 11, numRuns: 100 })
})

test.run()
