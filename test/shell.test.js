import { spawnSync } from 'node:child_process'
import { globSync } from 'tinyglobby'
import * as assert from 'uvu/assert'
import { createSuite } from './support/suite.js'

const test = createSuite('shell scripts')

test('they pass shellcheck', () => {
  const scripts = globSync(['hooks/**', 'templates/**/*.sh', 'scripts/**/*.sh', '.ci/run'], { dot: true })
  const { status, stdout, error } = spawnSync('shellcheck', ['--external-sources', ...scripts], { encoding: 'utf8' })
  assert.is(status, 0, error?.message ?? stdout)
})

test.run()
