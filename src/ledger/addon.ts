import { createRequire } from 'node:module'
import { dependencyFile } from '../package-root.ts'

/** The one native file that the ledger needs. It is bound to a Node version, so nothing that decides may rely on it. */
export const SQLITE_ADDON = 'better-sqlite3/build/Release/better_sqlite3.node'

/** Whether this copy of the package has an addon that fits this Node. */
export function addonLoads(): boolean {
  try {
    createRequire(import.meta.filename)(dependencyFile(SQLITE_ADDON))
    return true
  } catch {
    return false
  }
}
