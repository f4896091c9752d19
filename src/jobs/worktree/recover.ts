// Finishes for a run that was killed while it held files.
import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { plural } from '../../text.ts'
import { type HeldFile, journalOwners, removeJournal, takeOverJournal } from './journal.ts'
import { keepCopy, putBack } from './put-back.ts'
import { isSame, readVersion, writeVersion } from './version.ts'

/** Straight after the kill, whatever differs is the work of a job, perhaps half done. Returns notes for the user. */
export const recoverAtOnce = (repo: Repo, pid: number): string[] =>
  recover(repo, pid, ({ path, original, shown }) => {
    const found = readVersion(join(repo.root, path))
    if (isSame(found, original)) return []
    if (found && !isSame(found, shown)) keepCopy(repo, path, found)
    writeVersion(join(repo.root, path), original)
    return []
  })

/** Any time later, what differs may be the user's own work, which stays. Returns notes for the user. */
export const recoverLater = (repo: Repo): string[] =>
  journalOwners(repo)
    .filter(({ alive }) => !alive)
    .flatMap(({ pid }) =>
      recover(repo, pid, ({ path, original, shown }) => {
        if (shown) return putBack(repo, { path, expected: shown, wanted: original, prefer: 'found' })
        if (original && !isSame(readVersion(join(repo.root, path)), original)) keepCopy(repo, path, original)
        return []
      }),
    )

function recover(repo: Repo, pid: number, restore: (file: HeldFile) => string[]): string[] {
  const files = takeOverJournal(repo, pid)
  if (!files) return []
  const notes = files.flatMap(restore)
  removeJournal(repo)
  const restored = files.filter(({ shown }) => shown).length - notes.length
  if (restored === 0) return notes
  return [`A run of jobs was killed. Your unstaged edits are back in ${plural(restored, 'file')}.`, ...notes]
}
