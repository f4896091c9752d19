import { unaccounted } from './accounting.ts'
import type { Outliner } from './outline/outline.ts'
import { outlinerFor } from './outline/outliner.ts'
import { type MergeInput, placesOf, type Resolved, render, type Segment } from './segments.ts'
import { type Span, touches } from './spans.ts'

export interface Problem {
  reason: string
  /** The segment at fault, when one can be named. */
  index?: number
}

const OPENING_MARKER = /^<{7,}(?: |\r?$)/gm
const MARKER_OR_FENCE = /^(?:<{7,}|>{7,}|\|{7,}|={7,}(?=\r?$)|[ \t]*```)/gm

/** Why the resolved segments cannot be used, whoever resolved them. Empty when they can. */
export async function validate(input: MergeInput, segments: Segment[]): Promise<Problem[]> {
  const outliner = await outlinerFor(input.path)
  try {
    return findProblems(input, segments, outliner)
  } finally {
    outliner.close()
  }
}

/** `validate`, for a caller that has further questions for the same syntax trees. */
export function findProblems(input: MergeInput, segments: Segment[], outliner: Outliner): Problem[] {
  const inText = segments.flatMap((segment, index) => {
    const reason = segment.kind === 'resolved' && (strayMarkers(segment) ?? unaccounted(segment, input))
    return reason ? [{ reason, index }] : []
  })
  if (inText.length > 0) return inText
  const merged = render(segments, 'ours')
  if (!merged.trim() && input.ours.trim() && input.theirs.trim()) return [{ reason: 'it empties the file' }]
  const places = placesOf(segments, 'ours')
  const isResolved = (_: Span, index: number): boolean => segments[index]?.kind === 'resolved'
  const blame = (reason: string, faults: Span[]): Problem[] => {
    const guilty = places.flatMap((place, index) =>
      isResolved(place, index) && faults.some((fault) => touches(fault, place)) ? [{ reason, index }] : [],
    )
    return guilty.length > 0 ? guilty : [{ reason }]
  }

  // The sides are parsed only when the result shows a fault that they might have had already.
  const sides = [input.ours, input.theirs]
  const errors = outliner.of(merged).errors()
  if (
    errors.length > 0 &&
    [...sides, ...unresolved(segments)].every((text) => outliner.of(text).errors().length < errors.length)
  )
    return blame('it does not parse', errors)
  return [...outliner.of(merged).duplicates(places.filter(isResolved))].flatMap(([name, spans]) => {
    const hadThem = (side: string): boolean =>
      (outliner.of(side).duplicates(mentions(name, side)).get(name)?.length ?? 0) >= spans.length
    return sides.some(hadThem) ? [] : blame(`it defines \`${name}\` twice`, spans)
  })
}

/** With conflicts still open, the text that is checked is no side's own, and may have been broken from the start. */
const unresolved = (segments: Segment[]): string[] =>
  segments.some(({ kind }) => kind === 'open')
    ? [segments.map((segment) => (segment.kind === 'clean' ? segment.text : segment.ours)).join('')]
    : []

function strayMarkers({ text, base, ours, theirs }: Resolved): string | undefined {
  const count = (part: string, pattern: RegExp): number => part.match(pattern)?.length ?? 0
  // A side that committed the markers of an earlier merge did not mean to.
  if (count(text, OPENING_MARKER) > count(base, OPENING_MARKER)) return 'it holds conflict markers'
  const inSides = count(ours, MARKER_OR_FENCE) + count(theirs, MARKER_OR_FENCE)
  return count(text, MARKER_OR_FENCE) > inSides ? 'it holds conflict markers or a code fence' : undefined
}

function mentions(name: string, text: string): Span[] {
  const word = /\w+/.exec(name)?.[0] ?? '\\S'
  return Array.from(text.matchAll(new RegExp(word, 'g')), ({ index }) => ({ start: index, end: index }))
}
