// Records wait here, a file each, while the database cannot take them. Shell hooks drop theirs here too.
import { rmSync, statSync } from 'node:fs'
import { listFolder, readJson, writeAtomic } from '../files.ts'
import type { Repo } from '../git/repo.ts'
import { sharedState } from '../git/state-paths.ts'
import { type Entry, TABLES } from './tables.ts'

export function spool(repo: Repo, entry: Entry): void {
  writeAtomic(sharedState(repo, 'spool', `${entry.kind}-${entry.record.id}.json`), JSON.stringify(entry))
}

/** The files of the records that are waiting. */
export function spooledFiles(repo: Repo): string[] {
  const names = listFolder(sharedState(repo, 'spool'))
  return names.filter((name) => name.endsWith('.json')).map((name) => sharedState(repo, 'spool', name))
}

/** Hands every waiting record to `store`, oldest first, and forgets them once it has returned. */
export function drainSpool(repo: Repo, store: (entries: Entry[]) => void): void {
  const waiting = spooledFiles(repo).flatMap((file) => {
    const version = versionOf(file)
    // Taken by another process just now, cut short by a power failure, or of a kind that only a newer release knows.
    const entry = readJson<Entry>(file)
    return entry?.record?.id && entry.record.ts && Object.hasOwn(TABLES, entry.kind) ? { file, version, entry } : []
  })
  if (waiting.length === 0) return
  store(waiting.map(({ entry }) => entry).sort((a, b) => Date.parse(a.record.ts) - Date.parse(b.record.ts)))
  // A record that was spooled anew meanwhile stays for the next time.
  for (const { file, version } of waiting) if (versionOf(file) === version) rmSync(file, { force: true })
}

const versionOf = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.ino
