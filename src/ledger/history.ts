import type { Repo } from '../git/repo.ts'
import type { Finding } from '../records/finding.ts'
import { type Ledger, readLedger, selectRecords } from './ledger.ts'
import { type Entry, type RecordKind, TABLES } from './tables.ts'

type Row = { rowid: number; data: string }

const ALL_KINDS = Object.keys(TABLES) as RecordKind[]
const RECENT_REVIEWS = 1000
// Every path inside a folder sorts between "folder/" and "folder0".
const UNDER = `(path = :path OR (path > :path || '/' AND path < :path || '0'))`

// An agent's prompts, reads and edits would drown everything else.
const NOTEWORTHY: Partial<Record<RecordKind, string>> = { agent: `WHERE type IN ('stop', 'denied')` }

/** The newest records of these kinds, newest first. */
export function latestEntries(ledger: Ledger, kinds: RecordKind[], limit: number): Entry[] {
  return kinds
    .flatMap((kind) => select(ledger, kind, `${NOTEWORTHY[kind] ?? ''} ORDER BY ts DESC LIMIT ?`, limit))
    .sort((a, b) => Date.parse(b.record.ts) - Date.parse(a.record.ts))
    .slice(0, limit)
}

/** The newest reviews that touched a file or anything in a folder. */
export function reviewsOfPath(ledger: Ledger, path: string, limit: number): Entry[] {
  const newest = (where: string): Entry[] =>
    select(ledger, 'review', `WHERE ${where} ORDER BY ts DESC LIMIT :limit`, { path, limit })
  // The index of paths gives all of a folder's reviews, to be sorted. A busy one has enough among the latest.
  const recent = newest(
    `ts >= coalesce((SELECT ts FROM reviews ORDER BY ts DESC LIMIT 1 OFFSET ${RECENT_REVIEWS}), '') AND EXISTS (
      SELECT 1 FROM (SELECT value ->> 'path' AS path FROM json_each(reviews.data, '$.files')) WHERE ${UNDER})`,
  )
  return recent.length === limit ? recent : newest(`id IN (SELECT review FROM review_paths WHERE ${UNDER})`)
}

/** The records whose id starts with `prefix`. */
export const entriesById = (ledger: Ledger, prefix: string): Entry[] =>
  ALL_KINDS.flatMap((kind) => select(ledger, kind, `WHERE id >= :prefix AND id < :prefix || '~' LIMIT 5`, { prefix }))

/** The newest review that led to this tree. */
export const reviewOfTree = (ledger: Ledger, tree: string): Entry | undefined =>
  select(ledger, 'review', 'WHERE tree = ? ORDER BY ts DESC LIMIT 1', tree)[0]

/** A finding from any review, push or merge. */
export function findingById(ledger: Ledger, id: string): Finding | undefined {
  const inPushes = `SELECT value FROM pushes, json_each(data, '$.findings') WHERE value ->> 'id' = :id`
  const inMerges = `SELECT value FROM merges, json_each(data, '$.semantic.conflicts') WHERE value ->> 'id' = :id`
  return selectRecords<Finding>(
    ledger,
    `SELECT data FROM findings WHERE id = :id UNION ALL ${inPushes} UNION ALL ${inMerges} LIMIT 1`,
    {
      id,
    },
  )[0]
}

/** Every record as a line of JSON, a kind at a time. Pages keep memory flat and hold no lock while a pipe is slow. */
export function* exportPages(repo: Repo): Generator<string> {
  for (const kind of ALL_KINDS) {
    const sql = `SELECT rowid, data FROM ${TABLES[kind]} WHERE rowid > ? ORDER BY rowid LIMIT 1000`
    const pageAfter = (rowid: number): Row[] =>
      readLedger(repo, (ledger) => ledger.prepare<[number], Row>(sql).all(rowid))
    for (let rows = pageAfter(0); rows.length > 0; rows = pageAfter((rows.at(-1) as Row).rowid)) {
      yield rows.map(({ data }) => `{"kind":"${kind}","record":${data}}\n`).join('')
    }
  }
}

const select = (ledger: Ledger, kind: RecordKind, clause: string, ...parameters: unknown[]): Entry[] =>
  selectRecords<Entry['record']>(ledger, `SELECT data FROM ${TABLES[kind]} ${clause}`, ...parameters).map((record) => ({
    kind,
    record,
  }))
