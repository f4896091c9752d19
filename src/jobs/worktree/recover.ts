// Finishes for a run that was killed while it held files. Each function returns notes for the user.
import { join } from 'node:path'
import type { Repo } from '../../git/repo.ts'
import { journalOwners, removeJournal, takeOverJournal } from '../../journal.ts'
import { plural } from '../../text.ts'
import type { HeldFile } from './held-file.ts'
import { journalFolder } from './location.ts'
import { keepCopy, keepUndone, putBack } from './put-back.ts'
import { isSame, readVersion, writeVersion } from './version.ts'

/** Straight after the kill, whatever differs is the work of a job, perhaps half done. */
export function recoverAtOnce(repo: Repo, pid: number): string[] {
  let copies: string | undefined
  const notes = recover(repo, pid, ({ path, original, shown }) => {
    const found = readVersion(join(repo.root, path))
    if (isSame(found, original)) return []
    if (found && !isSame(found, shown)) copies = keepUndone(repo, path, found)
    writeVersion(join(repo.root, path), original)
    return []
  })
  return copies ? [...notes, `What changed while the jobs ran is undone. Copies are in ${copies}`] : notes
}

/** Any time later, what differs may be the user's own work, which stays. */
export const recoverLater = (repo: Repo): string[] =>
  journalOwners(journalFolder(repo))
    .filter(({ alive }) => !alive)
    .flatMap(({ pid }) =>
      recover(repo, pid, ({ path, original, shown }) => {
        if (shown) return putBack(repo, { path, expected: shown, wanted: original, byUser: true })
        if (!original || isSame(readVersion(join(repo.root, path)), original)) return []
        return [
          `${path} has changed since a run of jobs was killed. As it was before: ${keepCopy(repo, path, original)}`,
        ]
      }),
    )

function recover(repo: Repo, pid: number, restore: (file: HeldFile) => string[]): string[] {
  const files = takeOverJournal<HeldFile[]>(journalFolder(repo), pid)
  if (!files) return []
  const outcomes = files.map((file) => ({ file, notes: restore(file) }))
  removeJournal(journalFolder(repo))
  const restored = outcomes.filter(({ file, notes }) => file.shown && notes.length === 0).length
  const summary =
    restored > 0 ? [`A run of jobs was killed. Your unstaged edits are back in ${plural(restored, 'file')}.`] : []
  return [...summary, ...outcomes.flatMap(({ notes }) => notes)]
}
