import type { Finding } from '../records/finding.ts'
import { type Ledger, selectRecords } from './ledger.ts'

/** The newest distinct findings that models made on a file. */
export const modelFindingsOn = (ledger: Ledger, file: string, limit: number): Finding[] =>
  selectRecords(
    ledger,
    `SELECT data, max(rowid) AS newest FROM findings WHERE file = ? AND data ->> 'source' LIKE 'model:%'
     GROUP BY id ORDER BY newest DESC LIMIT ?`,
    file,
    limit,
  )
