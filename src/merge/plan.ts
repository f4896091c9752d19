// A plan is a conflicted file as segments: clean, resolved or open.
import { mapThree, mergeFile } from '../git/line-merge.ts'
import { type GitPlace, tryGit } from '../git/run.ts'
import type { ConflictSummary } from '../records/merge.ts'
import { type Conflict, textsOf } from './conflict.ts'
import { withTrueEnd } from './engine/line-endings.ts'
import type { Clean, Open, Segment } from './engine/segments.ts'
import { drawSegments, type MarkerStyle, parseMarkers } from './markers.ts'

/** A plan with the bytes that it stands for. */
export interface Drawn {
  plan: Segment[]
  bytes: Buffer
  conflicts: ConflictSummary[]
  outcome: ConflictSummary['state']
}

/** Git's conflicts with their bases. The markers are longer than any line of the file that looks like one. */
export function gitPlan(place: GitPlace, conflict: Conflict): (Clean | Open)[] {
  const texts = textsOf(conflict)
  const runs = Object.values(texts).flatMap((text) => text.match(/^[<|=>]{7,}/gm) ?? [])
  const markerSize = runs.reduce((longest, run) => Math.max(longest, run.length + 1), 7)
  const { bytes } = mergeFile(place, { ...conflict, markerSize }, 'diff3')
  return withTrueEnd(parseMarkers(bytes.toString(conflict.encoding), markerSize), texts)
}

export const stateOf = (segment: Exclude<Segment, Clean>): ConflictSummary['state'] =>
  segment.kind === 'open' ? 'open' : segment.confidence === 'safe' ? 'resolved' : 'held'

/** Whether a person has yet to look at this segment. */
export const isPending = (segment: Segment): segment is Exclude<Segment, Clean> =>
  segment.kind !== 'clean' && stateOf(segment) !== 'resolved'

export const hasResolved = (plan: Segment[]): boolean => plan.some(({ kind }) => kind === 'resolved')

export const hasOpen = (plan: Segment[]): boolean => plan.some(({ kind }) => kind === 'open')

/** Writes a plan out, with markers in the user's style around what is open. */
export function draw(place: GitPlace, conflict: Conflict, plan: Segment[], style?: string): Drawn {
  const name = style ?? (hasOpen(plan) ? tryGit(place, ['config', 'merge.conflictStyle']) : undefined) ?? 'merge'
  const pieces = drawSegments(plan, markerStyle(conflict, name))
  const conflicts: ConflictSummary[] = []
  let line = 1
  for (const [index, segment] of plan.entries()) {
    const how = segment.kind === 'resolved' && { rule: segment.rule, reason: segment.reason }
    if (segment.kind !== 'clean') conflicts.push({ line, state: stateOf(segment), ...how })
    line += (pieces[index] ?? '').split('\n').length - 1
  }
  const outcome = hasOpen(plan) ? 'open' : plan.some(isPending) ? 'held' : 'resolved'
  return { plan, bytes: Buffer.from(pieces.join(''), conflict.encoding), conflicts, outcome }
}

const markerStyle = ({ markerSize, labels, encoding }: Conflict, name: string): MarkerStyle => ({
  name,
  size: markerSize,
  labels: mapThree(labels, (label) => Buffer.from(label).toString(encoding)),
})
