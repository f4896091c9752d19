import type { Resolution } from '../records/merge.ts'
import { type Ledger, selectRecords } from './ledger.ts'

// What belongs to a merge in hand is among the newest, so no query reads the whole table.
const RECENT = 'SELECT data FROM (SELECT ts, data FROM resolutions ORDER BY ts DESC LIMIT 5000)'

/** The newest resolution of this very conflict, given the ids of its three blobs. */
export const resolutionOfConflict = (
  ledger: Ledger,
  path: string,
  blobs: (string | undefined)[],
): Resolution | undefined =>
  selectRecords<Resolution>(
    ledger,
    `${RECENT} WHERE data ->> 'path' = ? AND data ->> '$.blobs.base' = ? AND data ->> '$.blobs.ours' = ?
      AND data ->> '$.blobs.theirs' = ? ORDER BY ts DESC LIMIT 1`,
    path,
    ...blobs,
  )[0]

/** The resolutions made while merging any of these commits, oldest first. */
export const resolutionsOfIncoming = (ledger: Ledger, commits: string[]): Resolution[] =>
  selectRecords(
    ledger,
    `${RECENT} WHERE data ->> 'incoming' IN (SELECT value FROM json_each(?)) ORDER BY ts`,
    JSON.stringify(commits),
  )
