// A sample of scripts/faults. The seeds cover a kill, a full disk and a read-only .git.
import { spawnSync } from 'node:child_process'
import * as assert from 'uvu/assert'
import { obstacle } from '../scripts/faults/namespace.ts'
import { createSuite } from './support/suite.js'

const test = createSuite('faults')

function script(name, ...args) {
  const words = ['--import', 'tsx', `scripts/faults/${name}.ts`, ...args]
  const { status, stdout, stderr } = spawnSync(process.execPath, words, { encoding: 'utf8' })
  assert.is(status, 0, stdout + stderr)
  return stdout
}

const reason = obstacle()
if (reason) console.log(`SKIP seeded faults: ${reason}`)
;(reason ? test.skip : test)('seeded faults lose nothing', () => {
  const only = '^(jobs, full with tmp|merge conflict, read-only|ledger, kill all)$'
  assert.match(script('run', '--runs', '98', '--only', only), /^all +3 runs, [1-3] struck, 0 failed/m)
})

test('work trees that commit at once lose no ledger row', () => {
  assert.match(script('worktrees', '6', '2'), '12 commits, 12 rows, 0 lost, 0 errors')
})

test.run()
