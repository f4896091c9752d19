// What the web view draws over time.
import type { AgentRecord } from '../records/agent.ts'
import type { Severity } from '../records/finding.ts'
import { type Ledger, selectRecords } from './ledger.ts'
import { startOfDays } from './spend.ts'

export interface FindingCount {
  day: string
  severity: Severity
  count: number
}

/** A finding counts once, on the local day of the first review that raised it. */
export function findingsByDay(ledger: Ledger, days: number): FindingCount[] {
  const sql = `
    SELECT date(first, 'localtime') AS day, severity, count(*) AS count
    FROM (
      SELECT min(ts) AS first, value ->> 'id' AS finding, value ->> 'severity' AS severity
      FROM reviews, json_each(reviews.data, '$.findings') WHERE ts >= :start GROUP BY finding
    )
    WHERE NOT EXISTS (
      SELECT 1 FROM findings JOIN reviews ON reviews.id = findings.review WHERE findings.id = finding AND ts < :start
    )
    GROUP BY day, severity`
  return ledger.prepare(sql).all({ start: startOfDays(days) }) as FindingCount[]
}

/** The latest prompts, reads and edits, oldest first. */
export const agentActivity = (ledger: Ledger, limit: number): AgentRecord[] =>
  selectRecords<AgentRecord>(
    ledger,
    `SELECT data FROM agent_events WHERE type IN ('prompt', 'read', 'edit') ORDER BY ts DESC LIMIT ?`,
    limit,
  ).reverse()
