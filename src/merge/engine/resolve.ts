import type { Profile } from '../../syntax/profile.ts'
import { profileOf } from '../../syntax/profiles.ts'
import { confirm } from './confirm.ts'
import { withLineEndings, withTrueEnd } from './line-endings.ts'
import { asClean, cutConflict } from './narrow.ts'
import { type Proposed, propose } from './propose.ts'
import { moverIn, replayOntoMove } from './rules/moved-block.ts'
import type { Clean, MergeInput, Open, Segment } from './segments.ts'
import { tokeniseConflicts } from './tokens.ts'

export interface MergeRequest extends MergeInput {
  /** What `git merge-file --diff3` made of the three versions. */
  lineMerge: (Clean | Open)[]
}

/** Past any of these, conflicts stay open. Sizes are in characters, for one side. */
export const LIMITS = { file: 2_000_000, conflict: 200_000, milliseconds: 5000 }

/** Settles what it can of the conflicts that git's line merge left. */
export async function resolveText(request: MergeRequest): Promise<Segment[]> {
  const segments = withTrueEnd(request.lineMerge, request)
  // Two files that were added under one name have no common text to be edits of.
  if (!request.base.trim() || longest(request) > LIMITS.file) return segments
  const deadline = performance.now() + LIMITS.milliseconds
  const profile = profileOf(request.path)

  const mover = moverIn(
    request,
    segments.filter((segment) => segment.kind === 'open'),
  )
  const replayed = mover && replayOntoMove(request, mover)
  if (replayed) {
    const confirmed = await confirm(request, replayed, deadline)
    if (!confirmed.some(({ kind }) => kind === 'open')) return confirmed
  }
  const proposed = proposeAll(segments, profile, deadline)
  // Parts cut off a conflict that stays open get a turn of their own.
  return confirm(
    request,
    proposed.length > segments.length ? proposeAll(proposed, profile, deadline) : proposed,
    deadline,
  )
}

const longest = ({ base, ours, theirs }: Open | MergeInput): number => Math.max(base.length, ours.length, theirs.length)

function proposeAll(segments: (Segment | Proposed)[], profile: Profile, deadline: number): (Segment | Proposed)[] {
  const tokensAt = tokeniseConflicts(segments, profile)
  return segments.flatMap((segment, index): (Segment | Proposed)[] => {
    if (segment.kind !== 'open' || longest(segment) > LIMITS.conflict || performance.now() > deadline) return [segment]
    const found = propose(tokensAt(index), profile)
    if (Array.isArray(found)) return cutConflict(segment, found).map((part) => asClean(part) ?? part)
    return [{ ...segment, ...found, kind: 'resolved', text: withLineEndings(found.text, segment) }]
  })
}
