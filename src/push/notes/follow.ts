import type { Workspace } from '../../config/load.ts'
import { asLines } from '../../git/history.ts'
import { refsUnder, remoteNames } from '../../git/remotes.ts'
import { type GitPlace, git, splitLines, tryGit } from '../../git/run.ts'
import { FETCHED_NOTES, notesRefspec } from './refs.ts'

/** When sharing is on, makes plain `git fetch` bring each remote's summaries. Returns the remotes that it changed. */
export function followNotes({ repo, settings }: Workspace): string[] {
  if (!settings.get('CCG_SHARE_REVIEWS')) return []
  const missing = remoteNames(repo).filter((remote) => {
    const refspecs = fetchRefspecs(repo, remote)
    // With no refspec git fetches HEAD, which ours would stop; a mirror's `refs/*` brings the notes already.
    const ordinary = refspecs.length > 0 && !refspecs.some((refspec) => refspec.endsWith(':refs/*'))
    return ordinary && !refspecs.includes(notesRefspec(remote))
  })
  for (const remote of missing) git(repo, ['config', '--add', `remote.${remote}.fetch`, notesRefspec(remote)])
  return missing
}

/** Undoes `followNotes` and drops the fetched copies; our own notes stay. Returns the remotes that it changed. */
export function unfollowNotes(place: GitPlace): string[] {
  const fetched = [...refsUnder(place, FETCHED_NOTES).keys()]
  git(place, ['update-ref', '--stdin'], { input: asLines(fetched.map((name) => `delete ${FETCHED_NOTES}${name}`)) })
  return remoteNames(place).filter(
    (remote) => tryGit(place, ['config', '--unset-all', `remote.${remote}.fetch`, `:${FETCHED_NOTES}`]) !== undefined,
  )
}

const fetchRefspecs = (place: GitPlace, remote: string): string[] =>
  splitLines(tryGit(place, ['config', '--get-all', `remote.${remote}.fetch`]) ?? '')
