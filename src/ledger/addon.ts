/** The one native file that the ledger needs. It is bound to a Node version, so nothing that decides may rely on it. */
export const SQLITE_ADDON = 'better-sqlite3/build/Release/better_sqlite3.node'
