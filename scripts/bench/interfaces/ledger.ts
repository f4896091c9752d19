// A year of made-up history: copies of a real review, with a model call each and a push for every ten.
import { openRepo } from '../../../src/git/repo.ts'
import { latestEntries } from '../../../src/ledger/history.ts'
import { openLedger } from '../../../src/ledger/open.ts'
import { type RecordKind, TABLES } from '../../../src/ledger/tables.ts'
import type { Finding } from '../../../src/records/finding.ts'
import type { ModelCall } from '../../../src/records/model-call.ts'
import type { Push } from '../../../src/records/push.ts'
import type { Review } from '../../../src/records/review.ts'
import { digest } from '../../../src/text.ts'
import type { Stage } from './stage.ts'

const YEAR_MS = 365 * 86_400_000

export function fillLedger({ repo, reviews }: Stage): void {
  const ledger = openLedger(openRepo(repo.root), 0)
  const real = latestEntries(ledger, ['review'], 1)[0]?.record as Review
  const paths = repo.git('ls-files').split('\n')
  const inserter = <Data extends { id: string; ts: string }>(kind: RecordKind): ((data: Data) => unknown) => {
    const statement = ledger.prepare(`INSERT INTO ${TABLES[kind]} (id, ts, data) VALUES (?, ?, ?)`)
    return (data) => statement.run(data.id, data.ts, JSON.stringify(data))
  }
  const [review, call, push] = [inserter<Review>('review'), inserter<ModelCall>('model-call'), inserter<Push>('push')]
  ledger.transaction(() => {
    for (let at = 0; at < reviews; at++) {
      const hex = digest([at], 40)
      const stamp = (from: number): { id: string; ts: string } => ({
        id: hex.slice(from, from + real.id.length),
        ts: new Date(Date.parse(real.ts) - YEAR_MS * (1 - at / reviews)).toISOString(),
      })
      const touched = [1, 7, 31].map((step) => paths[(at * step + step) % paths.length] as string)
      const files = touched.flatMap((path) => real.files.map((file) => ({ ...file, path })))
      const findings = at % 3 === 0 ? [findingAt(hex.slice(-8), touched[0] as string)] : []
      review({ ...real, ...stamp(0), tree: hex, patchId: hex, files, findings })
      call({ ...stamp(1), stage: 'review', provider: 'p', model: 'm', tokens: { input: 9000, output: 400 }, ms: 5000 })
      if (at % 10 > 0) continue
      const outcome = { readiness: 'READY', decision: 'allowed', commitCount: 10 } as const
      push({ ...stamp(2), ...outcome, remote: 'origin', refs: [], risk: real.risk, checks: [], findings: [] })
    }
  })()
  ledger.close()
}

const findingAt = (id: string, file: string): Finding => ({
  id,
  file,
  line: 1,
  severity: 'medium',
  source: 'model:p:m',
  title: 'The total is rounded twice',
  detail: 'Each item is rounded before the sum is, so the total can be off by a cent. Round once, at the end.',
})
