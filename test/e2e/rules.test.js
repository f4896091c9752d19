import * as assert from 'uvu/assert'
import { assertBlocked } from '../support/guard.js'
import { FAULTY, TOKEN } from '../support/samples.js'
import { guardedRepo } from '../support/sandbox.js'
import { createSuite } from '../support/suite.js'

const test = createSuite('built-in rules through the hooks')

test('each parser loads from the packed product and blocks a broken file', () => {
  const repo = guardedRepo()
  const { output } = assertBlocked(repo.tryCommit('Break', { 'a.json': '{', 'a.yml': 'a: b: c\n', 'a.toml': 'a =\n' }))
  for (const format of ['JSON', 'YAML', 'TOML']) assert.match(output, `Invalid ${format}`)
})

test('an exemption does not cover the commit that brings it, even when it only replaces another', () => {
  const ignoring = (glob) => ({ '.ccg/config.json': JSON.stringify({ policy: { CCG_RULES_IGNORE: [glob] } }) })
  const repo = guardedRepo({ files: ignoring('docs/') })
  const { output } = assertBlocked(repo.tryCommit('Sneak', { ...ignoring('keys/'), 'keys/a.js': FAULTY }))
  assert.match(output, "Loosens the guard's policy")
  assert.not.match(output, TOKEN)

  repo.git('rm', '--cached', 'keys/a.js')
  repo.commit('Exempt the keys folder')
  repo.commit('Add a key', { 'keys/a.js': FAULTY })
})

test.run()
