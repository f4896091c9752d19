import { CcgError, codeOf, messageOf } from '../errors.ts'
import type { Repo } from '../git/repo.ts'
import { type Ledger, ledgerPath, openLedger } from './open.ts'
import { drainSpool, spool } from './spool.ts'
import { type Entry, type RecordKind, TABLES } from './tables.ts'

export type { Ledger }

// A hook would sooner spool its record than keep a commit waiting.
const WRITE_WAIT_MS = 250
const READ_WAIT_MS = 2000

/**
 * Stores a record, replacing any of the same id. It never throws: when the database cannot take the record,
 * it waits in the spool, and the result is a warning for the user.
 */
export function record<Data>(repo: Repo, kind: RecordKind, data: Entry<Data>['record']): string | undefined {
  const entry = { kind, record: data }
  try {
    withLedger(repo, WRITE_WAIT_MS, (ledger) => insert(ledger, [entry]))
    return undefined
  } catch (error) {
    try {
      spool(repo, entry)
    } catch (spoolError) {
      return `This ${kind} could not be recorded: ${messageOf(spoolError)}`
    }
    return isBusy(error) ? undefined : `${diagnose(repo, error).message} Records wait until it is mended: ccg doctor`
  }
}

/** Runs queries on the up-to-date ledger. Throws a `CcgError` that says how to mend a ledger that cannot be read. */
export function readLedger<Result>(repo: Repo, read: (ledger: Ledger) => Result): Result {
  try {
    return withLedger(repo, READ_WAIT_MS, read)
  } catch (error) {
    throw error instanceof CcgError ? error : diagnose(repo, error)
  }
}

/** Like `readLedger`, for callers that must carry on without it. */
export function tryLedger<Result>(repo: Repo, read: (ledger: Ledger) => Result): Result | undefined {
  try {
    return withLedger(repo, WRITE_WAIT_MS, read)
  } catch {
    return undefined
  }
}

/** The records in the `data` column of a query. */
export function selectRecords<Data>(ledger: Ledger, sql: string, ...parameters: unknown[]): Data[] {
  const rows = ledger
    .prepare(sql)
    .pluck()
    .all(...parameters) as string[]
  return rows.map((data) => JSON.parse(data))
}

function withLedger<Result>(repo: Repo, wait: number, use: (ledger: Ledger) => Result): Result {
  const ledger = openLedger(repo, wait)
  try {
    try {
      drainSpool(repo, (entries) => insert(ledger, entries))
    } catch (error) {
      if (!isBusy(error)) throw error
    }
    return use(ledger)
  } finally {
    ledger.close()
  }
}

function insert(ledger: Ledger, entries: Entry[]): void {
  const insertAll = ledger.transaction(() => {
    for (const { kind, record } of entries) {
      const sql = `INSERT OR REPLACE INTO ${TABLES[kind]} (id, ts, data) VALUES (?, ?, ?)`
      ledger.prepare(sql).run(record.id, record.ts, JSON.stringify(record))
    }
  })
  insertAll.immediate()
}

const isBusy = (error: unknown): boolean => codeOf(error)?.startsWith('SQLITE_BUSY') ?? false

function diagnose(repo: Repo, error: unknown): CcgError {
  const path = ledgerPath(repo)
  const code = codeOf(error) ?? ''
  if (isBusy(error)) return new CcgError('failed', 'The ledger is locked.', `Close the program that holds ${path}.`)
  if (/CORRUPT|NOTADB/.test(code)) {
    const hint = `Move ${path} aside to start a new one; sqlite3's .recover may save its rows.`
    return new CcgError('failed', 'The ledger is corrupt.', hint)
  }
  if (/DLOPEN|MODULE_NOT_FOUND/.test(code)) {
    const hint = 'For the command that builds it, run: ccg doctor'
    return new CcgError('failed', `The ledger's SQLite addon does not load in Node ${process.versions.node}.`, hint)
  }
  return new CcgError('failed', `The ledger cannot be used: ${messageOf(error)}.`)
}
