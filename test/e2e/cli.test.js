import * as assert from 'uvu/assert'
import { createRepo, succeeded } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('command line')

test('--version prints the version', () => {
  assert.match(succeeded(createRepo().ccg('--version')).stdout, /^\d+\.\d+\.\d+\n$/)
})

test.run()
