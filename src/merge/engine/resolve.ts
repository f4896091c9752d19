import { profileOf } from '../../syntax/profiles.ts'
import { TooIntricate } from '../../text.ts'
import { bounded, confirm } from './confirm.ts'
import { doubtFromFile } from './doubts/file.ts'
import { withLineEndings, withTrueEnd } from './line-endings.ts'
import { type Proposed, propose } from './propose.ts'
import { movedLines, replayOntoMove } from './rules/moved-block.ts'
import { BRANCHES, type Clean, doubted, type MergeInput, type Open, type Segment } from './segments.ts'
import { asClean, cutConflict } from './weave/narrow.ts'
import { tokeniseConflicts } from './weave/tokens.ts'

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
  return applyRules(request, segments, performance.now() + LIMITS.milliseconds).catch((error) => {
    if (error instanceof TooIntricate) return segments
    throw error
  })
}

async function applyRules(request: MergeRequest, segments: Segment[], deadline: number): Promise<Segment[]> {
  const replayed = await resolveMove(request, segments, deadline)
  if (replayed) return replayed
  const proposals = bounded(request, () => {
    const first = proposeAll(request, segments, deadline)
    // Parts cut off a conflict that stays open get a turn of their own.
    return first.length > segments.length ? proposeAll(request, first, deadline) : first
  })
  return confirm(request, proposals, deadline)
}

async function resolveMove(input: MergeInput, segments: Segment[], deadline: number): Promise<Segment[] | undefined> {
  for (const mover of BRANCHES) {
    const hasMoved = segments.some((segment) => segment.kind === 'open' && movedLines(segment, mover, input).length > 0)
    const replayed = hasMoved && replayOntoMove(input, mover)
    const confirmed = replayed && (await confirm(input, replayed, deadline))
    if (confirmed && !confirmed.some(({ kind }) => kind === 'open')) return confirmed
  }
  return undefined
}

const longest = ({ base, ours, theirs }: Open | MergeInput): number => Math.max(base.length, ours.length, theirs.length)

function proposeAll(input: MergeInput, segments: Segment[], deadline: number): Segment[] {
  const profile = profileOf(input.path)
  const tokensAt = tokeniseConflicts(segments, profile)
  return segments.flatMap((segment, index): Segment[] => {
    if (segment.kind !== 'open' || longest(segment) > LIMITS.conflict || performance.now() > deadline) return [segment]
    const found = propose(tokensAt(index), profile)
    if (Array.isArray(found)) return cutConflict(segment, found).map((part) => asClean(part) ?? part)
    const proposed: Proposed = { ...segment, ...found, kind: 'resolved', text: withLineEndings(found.text, segment) }
    const doubt = doubtFromFile(segment, input, profile)
    return [doubt ? doubted(proposed, doubt) : proposed]
  })
}
