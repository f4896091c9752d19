import type { Workspace } from '../config/load.ts'
import { aheadBehind, type Commit, listCommits } from '../git/history.ts'
import { withoutCredentials } from '../git/remotes.ts'
import type { GitPlace } from '../git/run.ts'
import { wrapInCommit } from '../git/wrap-object.ts'
import type { RefStatus, Scorecard } from '../records/push.ts'
import { ancestry } from './net-change.ts'
import { findOutgoing, isNotes, type OutgoingRef } from './outgoing.ts'
import { buildScorecard } from './scorecard.ts'
import type { RefUpdate } from './updates.ts'

/** The scorecard for sending these updates to a remote, given by name or URL. */
export function scorePush({ repo, settings }: Workspace, remote: string, updates: RefUpdate[]): Promise<Scorecard> {
  // A push sends the real objects, whatever `git replace` shows in their place.
  const real = { ...repo, env: { ...repo.env, GIT_NO_REPLACE_OBJECTS: '1' } }
  const { refs, code, notes } = findOutgoing(real, remote, updates)
  const commits = listCommits(real, code)
  const graph = new Map(commits.map((commit) => [commit.id, commit]))
  const taggedObjects = refs.flatMap(({ target, remoteRef }) =>
    target && target.type !== 'commit' ? wrapInCommit(real, target, shortName(remoteRef)) : [],
  )
  return buildScorecard(
    { repo: real, settings },
    {
      refs: refs.map((ref) => ({ ...describeRef(ref, remote), ...distance(real, ref, graph) })),
      commits,
      alsoSent: [...listCommits(real, notes).map(({ id }) => id), ...taggedObjects],
      tags: refs.flatMap(({ localId, target }) => (localId && localId !== target?.id ? localId : [])),
    },
  )
}

const shortName = (ref: string): string => ref.replace(/^refs\/(?:heads|tags)\//, '')

function describeRef(ref: OutgoingRef, remote: string): Omit<RefStatus, 'ahead' | 'behind'> {
  const { localRef, localId, remoteRef, remoteId, remoteCommit } = ref
  const kind = isNotes(ref) ? 'notes' : remoteRef.startsWith('refs/tags/') ? 'tag' : 'branch'
  const moved = remoteCommit || kind !== 'branch' ? 'updated' : 'unfetched'
  const separator = /[:/\\]|^\./.test(remote) ? ' ' : '/'
  return {
    name: shortName(localId ? localRef : remoteRef),
    onto: `${withoutCredentials(remote)}${separator}${shortName(remoteRef)}`,
    kind,
    state: !localId ? 'deleted' : remoteId ? moved : 'new',
  }
}

function distance(place: GitPlace, ref: OutgoingRef, graph: Map<string, Commit>): Pick<RefStatus, 'ahead' | 'behind'> {
  const { target, remoteCommit, remoteRef } = ref
  if (target?.type !== 'commit' || /^refs\/(?:tags|notes)\//.test(remoteRef)) return { ahead: 0, behind: 0 }
  if (remoteCommit) return aheadBehind(place, target.id, remoteCommit)
  return { ahead: ancestry(graph, target.id).inside.length, behind: 0 }
}
