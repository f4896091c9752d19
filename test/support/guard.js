import * as assert from 'uvu/assert'
import { succeeded } from './sandbox.js'

/** The ledger's records of one kind, oldest first. */
export function recorded(repo, kind) {
  const lines = succeeded(repo.ccg('export')).stdout.split('\n').filter(Boolean)
  return lines
    .map((line) => JSON.parse(line))
    .flatMap((entry) => (entry.kind === kind ? [entry.record] : []))
    .sort((a, b) => a.ts.localeCompare(b.ts))
}

export function assertBlocked(result, pattern = /Commit blocked/) {
  assert.is(result.status, 1, `exit ${result.status}:\n${result.output}`)
  assert.match(result.output, pattern)
  return result
}

/** How many times the hooks start Node while `action` runs on the folder it is given. */
export function countNodeStarts(repo, action) {
  const [probe, log] = [repo.path('../probe.cjs'), repo.path('../starts')]
  repo.write({ [probe]: `require('fs').appendFileSync(${JSON.stringify(log)}, '.')`, [log]: '' })
  action(repo.with({ NODE_OPTIONS: `--require ${JSON.stringify(probe)}` }))
  return repo.read(log).length
}
