import { profileOf } from '../../syntax/profiles.ts'
import { bothReworked } from './file-doubts.ts'
import { type Outline, type Outliner, outlinerFor } from './outline.ts'
import type { Claim, Proposed } from './propose.ts'
import { doubted, type MergeInput, placesOf, type Resolved, render, type Segment } from './segments.ts'
import { staleName } from './stale-names.ts'
import { TooSlow } from './too-slow.ts'
import { findProblems } from './validate.ts'

const MAX_ROUNDS = 3
const BROKEN_CLAIM: Record<Claim['kind'], string> = {
  unordered: 'both sides added here, and the order may matter',
  apart: 'both sides changed the same expression',
}

/** Reopens the proposals that the validator refuses, and marks as plausible those that the syntax does not bear out. */
export async function confirm(
  input: MergeInput,
  proposed: (Segment | Proposed)[],
  deadline: number,
): Promise<Segment[]> {
  if (!proposed.some(isResolved)) return proposed
  const outliner = await outlinerFor(input.path, deadline)
  try {
    const valid = withoutFaults(input, proposed, outliner)
    return valid.some(isResolved) ? graded(input, valid, outliner) : valid
  } catch (error) {
    if (error instanceof TooSlow) return proposed.map(reopen)
    throw error
  } finally {
    outliner.close()
  }
}

const isResolved = (segment: Segment): segment is Resolved => segment.kind === 'resolved'

const reopen = (segment: Segment): Segment =>
  isResolved(segment) ? { kind: 'open', base: segment.base, ours: segment.ours, theirs: segment.theirs } : segment

function withoutFaults(input: MergeInput, proposed: Segment[], outliner: Outliner): Segment[] {
  let segments = proposed
  for (let round = 0; round < MAX_ROUNDS && segments.some(isResolved); round++) {
    const blamed = new Set(findProblems(input, segments, outliner).map(({ index }) => index))
    if (blamed.size === 0) return segments
    if (blamed.has(undefined)) break
    segments = segments.map((segment, index) => (blamed.has(index) ? reopen(segment) : segment))
  }
  return proposed.map(reopen)
}

function graded(input: MergeInput, segments: (Segment | Proposed)[], outliner: Outliner): Segment[] {
  const merged = render(segments, 'ours')
  const places = placesOf(segments, 'ours')
  const fileDoubt = staleName(input, segments.filter(isResolved), profileOf(input.path)) ?? bothReworked(input)
  return segments.map((segment, index) => {
    if (!isResolved(segment)) return segment
    const { claims, ...resolved } = { claims: [], ...segment }
    if (resolved.confidence === 'plausible') return resolved
    const doubt = brokenClaim(claims, places[index]?.start ?? 0, outliner.of(merged)) ?? fileDoubt
    return doubt ? doubted(resolved, doubt) : resolved
  })
}

function brokenClaim(claims: Claim[], offset: number, outline: Outline): string | undefined {
  const broken = claims.find(
    ({ kind, spans }) => !outline[kind](spans.map(({ start, end }) => ({ start: start + offset, end: end + offset }))),
  )
  return broken && BROKEN_CLAIM[broken.kind]
}
