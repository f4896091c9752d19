import { type CommitRange, describeObjects, type ObjectInfo } from '../git/history.ts'
import { findRemote, mainBranchOf, refsUnder } from '../git/remotes.ts'
import type { GitPlace } from '../git/run.ts'
import type { RefUpdate } from './updates.ts'

export interface OutgoingRef extends RefUpdate {
  /** What the ref names once tags are peeled. Undefined for a deletion. */
  target?: ObjectInfo
  /** The commit that the remote has there, when this clone has it too. */
  remoteCommit?: string
}

/** What a push would send. */
export interface Outgoing {
  refs: OutgoingRef[]
  /** The commits of branches and tags that the remote is not known to have. */
  code: CommitRange
  /** The same for notes, whose commits are no part of the project's history. */
  notes: CommitRange
}

/** Works from object ids alone: ref names and a default branch are never guessed at. */
export function findOutgoing(place: GitPlace, remote: string, updates: RefUpdate[]): Outgoing {
  const names = updates.flatMap(({ localId, remoteId }) => [peeled(localId, ''), peeled(remoteId, 'commit')])
  const objects = describeObjects(place, names)
  const refs = updates.map((update, index) => ({
    ...update,
    target: objects[2 * index],
    remoteCommit: objects[2 * index + 1]?.id,
  }))
  const known = [...refs.flatMap(({ remoteCommit }) => remoteCommit ?? []), ...fetchedTips(place, remote, updates)]
  const range = (notes: boolean): CommitRange => ({
    tips: refs.flatMap((ref) => (ref.target?.type === 'commit' && isNotes(ref) === notes ? ref.target.id : [])),
    known,
  })
  return { refs, code: range(false), notes: range(true) }
}

export const isNotes = ({ remoteRef }: RefUpdate): boolean => remoteRef.startsWith('refs/notes/')

// An empty line keeps its place in the batch, and is answered as missing.
const peeled = (id: string | undefined, type: string): string => (id ? `${id}^{${type}}` : '')

// Only this remote's branches count: what a private remote holds may still be news to a public one.
function fetchedTips(place: GitPlace, remote: string, updates: RefUpdate[]): string[] {
  const name = findRemote(place, remote)
  if (name === undefined) return []
  const tips = refsUnder(place, `refs/remotes/${name}/`)
  // Where the remote says that it lacks a branch, our copy is stale. If it lacks its main branch, it is another
  // repository, as after `git remote set-url`, and all of our copies are.
  const stale = updates
    .flatMap(({ remoteRef, remoteId }) => (remoteId ? [] : remoteRef.replace(/^refs\/heads\//, '')))
    .filter((branch) => tips.has(branch))
  if (stale.length > 0 && stale.includes(mainBranchOf(place, name) ?? '')) return []
  for (const branch of stale) tips.delete(branch)
  return [...tips.values()]
}
