// A quick sample of what scripts/bench/fuzz.ts runs at length.
import fc from 'fast-check'
import { CcgError } from '../../src/errors.ts'
import { createSuite } from '../support/suite.js'
import { damaged } from './damage.js'
import { PARSERS } from './parsers.js'

const test = createSuite('damaged input')

for (const { name, sample, read } of PARSERS.filter(({ heavy }) => !heavy)) {
  test(`${name} is read, or refused with a message of our own`, async () => {
    await read(sample)
    const isHandled = async (text) => {
      try {
        await read(text)
      } catch (error) {
        if (!(error instanceof CcgError)) throw error
      }
    }
    await fc.assert(fc.asyncProperty(damaged(sample), isHandled), { seed: 1, numRuns: 100 })
  })
}

test.run()
