import { mkdirSync } from 'node:fs'
import Database from 'better-sqlite3'
import { type Repo, sharedState } from '../git/repo.ts'
import { dependencyFile } from '../package-root.ts'
import { SQLITE_ADDON } from './addon.ts'
import { MIGRATIONS } from './migrations.ts'

export type Ledger = Database.Database

export const ledgerPath = (repo: Repo): string => sharedState(repo, 'ledger.db')

/** Opens the ledger at the current version, waiting up to `timeout` ms for each lock. */
export function openLedger(repo: Repo, timeout: number): Ledger {
  mkdirSync(sharedState(repo), { recursive: true })
  const ledger = new Database(ledgerPath(repo), { timeout, nativeBinding: dependencyFile(SQLITE_ADDON) })
  try {
    ledger.pragma('synchronous = NORMAL')
    if (versionOf(ledger) !== MIGRATIONS.length) migrate(ledger)
    return ledger
  } catch (error) {
    ledger.close()
    throw error
  }
}

const versionOf = (ledger: Ledger): number => ledger.pragma('user_version', { simple: true }) as number

function migrate(ledger: Ledger): void {
  if (versionOf(ledger) > MIGRATIONS.length) throw new Error('a newer version of ccg-hooks wrote it')
  ledger.pragma('journal_mode = WAL')
  const upgrade = ledger.transaction(() => {
    // Asked again under the lock: another process may have got there first.
    for (const migration of MIGRATIONS.slice(versionOf(ledger))) ledger.exec(migration)
    ledger.pragma(`user_version = ${MIGRATIONS.length}`)
  })
  upgrade.immediate()
}
