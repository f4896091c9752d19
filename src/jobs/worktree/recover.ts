// Finishes for a run that was killed while it held files. Each function returns notes for the user.
import { join } from 'node:path'
import { CcgError, messageOf } from '../../errors.ts'
import type { Repo } from '../../git/repo.ts'
import { removeLeftovers } from '../../install/disk.ts'
import { shownPath } from '../../install/layout.ts'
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
        const found = readVersion(join(repo.root, path))
        // A fixer empties a file before it writes it.
        if (found?.bytes.length === 0 && original?.bytes.length && !isSame(found, shown)) {
          writeVersion(join(repo.root, path), original)
          return [`${path} was empty after a run of jobs was killed, and has its content from before again.`]
        }
        if (shown) return putBack(repo, { path, expected: shown, wanted: original, byUser: true })
        if (!original || isSame(found, original)) return []
        return [
          `${path} has changed since a run of jobs was killed. As it was before: ${keepCopy(repo, path, original)}`,
        ]
      }),
    )

type Restore = (file: HeldFile) => string[]

function recover(repo: Repo, pid: number, restore: Restore): string[] {
  try {
    return restoreAll(repo, pid, restore)
  } catch (error) {
    throw new CcgError(
      'failed',
      `The files that were set aside for jobs cannot be put back yet: ${messageOf(error)}`,
      `Your edits are safe in ${shownPath(repo, journalFolder(repo))}. Once the disk can be written, run: ccg doctor`,
    )
  }
}

function restoreAll(repo: Repo, pid: number, restore: Restore): string[] {
  const files = takeOverJournal<HeldFile[]>(journalFolder(repo), pid)
  if (!files) return []
  for (const { path } of files) removeLeftovers(join(repo.root, path))
  const outcomes = files.map((file) => ({ file, notes: restore(file) }))
  removeJournal(journalFolder(repo))
  const restored = outcomes.filter(({ file, notes }) => file.shown && notes.length === 0).length
  const summary =
    restored > 0 ? [`A run of jobs was killed. Your unstaged edits are back in ${plural(restored, 'file')}.`] : []
  return [...summary, ...outcomes.flatMap(({ notes }) => notes)]
}
