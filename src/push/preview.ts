import { uniqueBy } from '../collections.ts'
import { CcgError } from '../errors.ts'
import { describeObjects } from '../git/history.ts'
import { type GitPlace, runGit, splitLines } from '../git/run.ts'
import { digest } from '../text.ts'
import type { RefUpdate } from './updates.ts'

/** Carries `ccg push`'s decision to the pre-push hook, which then does not ask again. */
export const DECIDED_VARIABLE = 'CCG_PUSH_DECIDED'

/** A first push of a branch needs no `--set-upstream`. */
export const PUSH = ['-c', 'push.autoSetupRemote=true', 'push']

/** What `git push` with these words would send, from a dry run, so that all of git's settings are honoured. */
export function previewPush(place: GitPlace, words: string[]): RefUpdate[] {
  // Forced, because git gives no ids for an update that it would reject.
  const dryRun = ['--dry-run', '--force', '--porcelain', '--no-verify', '--recurse-submodules=no']
  const { status, stdout, stderr } = runGit(place, ['-c', 'core.abbrev=no', ...PUSH, ...dryRun, ...words])
  if (status !== 0) throw new CcgError('failed', `git cannot push: ${stderr.trim().replace(/^(?:fatal|error): /, '')}`)

  const rows = splitLines(stdout.toString()).flatMap((line) => {
    const [, localRef = '', remoteRef, remoteId] = /^[ +*-]\t(.*):([^:\t]+)\t([0-9a-f]+(?=\.\.))?/.exec(line) ?? []
    return remoteRef ? { localRef, remoteRef, remoteId } : []
  })
  const objects = describeObjects(
    place,
    rows.map(({ localRef }) => localRef),
  )
  const updates = rows.map((row, at) => ({ ...row, localId: objects[at]?.id }))
  // A remote with several push URLs lists each ref once for each.
  return uniqueBy(updates, ({ remoteRef }) => remoteRef)
}

/** Names what is sent and onto what, so that a decision holds for that push and no other. */
export const fingerprint = (updates: RefUpdate[]): string =>
  digest(
    updates
      .flatMap(({ localId, remoteRef, remoteId }) => (localId ? `${localId} ${remoteRef} ${remoteId}` : []))
      .sort(),
  )
