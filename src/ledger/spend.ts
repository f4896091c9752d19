import type { Ledger } from './ledger.ts'

export interface Spend {
  name: string
  calls: number
  failed: number
  /** Calls that used tokens at an unknown price, and so are missing from `cost`. */
  unpriced: number
  inputTokens: number
  outputTokens: number
  cost: number
}

const GROUPINGS = {
  day: `date(ts, 'localtime')`,
  model: `(data ->> 'provider') || ':' || (data ->> 'model')`,
  stage: `data ->> 'stage'`,
  total: `'total'`,
}

/** What model calls have used since the local midnight that began the last `days` days. */
export function spendBy(ledger: Ledger, grouping: keyof typeof GROUPINGS, days: number): Spend[] {
  const since = new Date()
  since.setHours(-24 * (days - 1), 0, 0, 0)
  const sql = `
    SELECT ${GROUPINGS[grouping]} AS name, count(*) AS calls, count(data ->> 'failure') AS failed,
      sum(data ->> 'cost' IS NULL) AS unpriced,
      sum(data ->> '$.tokens.input') AS inputTokens, sum(data ->> '$.tokens.output') AS outputTokens,
      round(total(data ->> 'cost'), 8) AS cost
    FROM model_calls WHERE ts >= ? GROUP BY name ORDER BY ${grouping === 'day' ? 'name' : 'cost DESC, name'}`
  return ledger.prepare(sql).all(since.toISOString()) as Spend[]
}

export const spentToday = (ledger: Ledger): number => spendBy(ledger, 'total', 1)[0]?.cost ?? 0
