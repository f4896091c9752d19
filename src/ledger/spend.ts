import { readJson } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import type { ModelCall } from '../records/model-call.ts'
import { type Ledger, selectRecords, tryLedger } from './ledger.ts'
import { spooledFiles } from './spool.ts'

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
  const sql = `
    SELECT ${GROUPINGS[grouping]} AS name, count(*) AS calls, count(data ->> 'failure') AS failed,
      sum(data ->> 'cost' IS NULL) AS unpriced,
      sum(data ->> '$.tokens.input') AS inputTokens, sum(data ->> '$.tokens.output') AS outputTokens,
      round(total(data ->> 'cost'), 8) AS cost
    FROM model_calls WHERE ts >= ? GROUP BY name ORDER BY ${grouping === 'day' ? 'name' : 'cost DESC, name'}`
  return ledger.prepare(sql).all(startOfDays(days)) as Spend[]
}

/** Today's calls, with those that still wait in the spool: the budget must hold while the database cannot be used. */
export function callsToday(repo: Repo): ModelCall[] {
  const since = startOfDays(1)
  const sql = 'SELECT data FROM model_calls WHERE ts >= ?'
  const stored = tryLedger(repo, (ledger) => selectRecords<ModelCall>(ledger, sql, since)) ?? []
  return [...stored, ...spooledCalls(repo).filter(({ ts }) => ts >= since)]
}

function spooledCalls(repo: Repo): ModelCall[] {
  const files = spooledFiles(repo).filter((file) => /model-call-\w+\.json$/.test(file))
  // One may have been taken into the database just now.
  return files.flatMap((file) => readJson<{ record: ModelCall }>(file)?.record ?? [])
}

export const startOfDays = (days: number): string =>
  new Date(new Date().setHours(-24 * (days - 1), 0, 0, 0)).toISOString()
