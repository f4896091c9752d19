import type { Repo } from '../git/repo.ts'
import { readLedger } from './ledger.ts'

/** The first damage that SQLite finds in the ledger's pages, if any. Throws like `readLedger`. */
export function ledgerDamage(repo: Repo): string | undefined {
  const verdict = readLedger(repo, (ledger) => ledger.pragma('quick_check(1)', { simple: true }) as string)
  return verdict === 'ok' ? undefined : verdict
}
