import * as assert from 'uvu/assert'
import { openRepo } from '../src/git/repo.ts'
import { reviewsOfPath } from '../src/ledger/history.ts'
import { openLedger } from '../src/ledger/open.ts'
import { findingsByDay } from '../src/ledger/trends.ts'
import { createRepo } from './support/sandbox.js'
import { createSuite } from './support/suite.js'

const test = createSuite('ledger queries')

/** Review `n` was made `n` hours ago. */
function ledgerOf(count, fieldsOf) {
  const ledger = openLedger(openRepo(createRepo().path()), 0)
  const insert = ledger.prepare('INSERT INTO reviews (id, ts, data) VALUES (?, ?, ?)')
  for (let at = 0; at < count; at++) {
    const review = { id: `r${at}`, ts: new Date(Date.now() - at * 3_600_000).toISOString(), ...fieldsOf(at) }
    insert.run(review.id, review.ts, JSON.stringify(review))
  }
  return ledger
}

test("a path's newest reviews are found among the latest, and behind them", () => {
  const ledger = ledgerOf(1100, (at) => ({ files: [{ path: at % 1050 === 1 ? 'src/a.js' : 'src-old/b.js' }] }))
  const ids = (path) => reviewsOfPath(ledger, path, 2).map(({ record }) => record.id)
  assert.equal(ids('src-old'), ['r0', 'r2'])
  assert.equal(ids('src'), ['r1', 'r1051'])
})

test('a finding counts once, and not if it was first raised before the period', () => {
  const finding = (id, severity) => ({ id, severity, file: 'a.js' })
  const ledger = ledgerOf(200, (at) => ({
    findings: [finding('old', 'high'), ...(at < 3 ? [finding('new', 'low')] : [])],
  }))
  assert.equal(
    findingsByDay(ledger, 3).map(({ severity, count }) => [severity, count]),
    [['low', 1]],
  )
})

test.run()
