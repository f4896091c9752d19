import type { Span } from './spans.ts'

/** One stretch of text as the common ancestor and the two branches have it. */
export interface Sides {
  base: string
  ours: string
  theirs: string
}

export type Side = keyof Sides
export type Branch = 'ours' | 'theirs'
export const BRANCHES = ['ours', 'theirs'] as const

export const mapSides = <A, B>(sides: Record<Side, A>, change: (value: A, side: Side) => B): Record<Side, B> => ({
  base: change(sides.base, 'base'),
  ours: change(sides.ours, 'ours'),
  theirs: change(sides.theirs, 'theirs'),
})

export const other = (branch: Branch): Branch => (branch === 'ours' ? 'theirs' : 'ours')

/** The three whole versions of a file. */
export interface MergeInput extends Sides {
  path: string
}

/** Text that needs no decision. */
export interface Clean {
  kind: 'clean'
  text: string
}

/** A conflict that is left. Its sides are whole lines; only at the end of the file may they lack a newline. */
export interface Open extends Sides {
  kind: 'open'
}

/** `safe` may be committed unseen; `plausible` is for a person to check. */
export type Confidence = 'safe' | 'plausible'

/** A conflict and the text that replaces it. */
export interface Resolved extends Sides {
  kind: 'resolved'
  text: string
  rule: string
  reason: string
  confidence: Confidence
}

export type Segment = Clean | Open | Resolved

export const doubted = (resolved: Resolved, reason: string): Resolved => ({
  ...resolved,
  confidence: 'plausible',
  reason,
})

/** The file as it would be with every open conflict decided for one side. */
export const render = (segments: Segment[], side: Side): string =>
  segments.map((segment) => (segment.kind === 'open' ? segment[side] : segment.text)).join('')

/** Where each segment lies in that text. */
export function placesOf(segments: Segment[], side: Side): Span[] {
  let end = 0
  return segments.map((segment) => {
    const start = end
    end += render([segment], side).length
    return { start, end }
  })
}

export const reopen = (segment: Segment): Segment =>
  segment.kind === 'resolved'
    ? { kind: 'open', base: segment.base, ours: segment.ours, theirs: segment.theirs }
    : segment

/** An unmerged file with only our text in it is what a crashed driver leaves, so such a proposal keeps its markers. */
export function unlessOnlyOurs(segments: Segment[], { ours }: Sides): Segment[] {
  if (segments.some(({ kind }) => kind === 'open') || render(segments, 'ours') !== ours) return segments
  return segments.map((segment) =>
    segment.kind === 'resolved' && segment.confidence === 'plausible' ? reopen(segment) : segment,
  )
}
