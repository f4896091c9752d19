// Records wait here, a file each, while the database cannot take them. Shell hooks drop theirs here too.
import { existsSync, readdirSync, rmSync } from 'node:fs'
import { readText, writeAtomic } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { sharedState } from '../git/state-paths.ts'
import type { Entry } from './tables.ts'

export function spool(repo: Repo, entry: Entry): void {
  writeAtomic(sharedState(repo, 'spool', `${entry.kind}-${entry.record.id}.json`), JSON.stringify(entry))
}

/** The files of the records that are waiting. */
export function spooledFiles(repo: Repo): string[] {
  const folder = sharedState(repo, 'spool')
  const names = existsSync(folder) ? readdirSync(folder) : []
  return names.filter((name) => name.endsWith('.json')).map((name) => sharedState(repo, 'spool', name))
}

/** Hands every waiting record to `store`, oldest first, and forgets them once it has returned. */
export function drainSpool(repo: Repo, store: (entries: Entry[]) => void): void {
  const waiting = spooledFiles(repo).flatMap((file) => {
    try {
      return [{ file, entry: JSON.parse(readText(file) ?? '') as Entry }]
    } catch {
      return [] // Taken by another process just now, or cut short by a power failure.
    }
  })
  if (waiting.length === 0) return
  store(waiting.map(({ entry }) => entry).sort((a, b) => Date.parse(a.record.ts) - Date.parse(b.record.ts)))
  for (const { file } of waiting) rmSync(file, { force: true })
}
