import { profileOf } from '../../syntax/profiles.ts'
import { withinTime } from '../../text.ts'
import { doubtAboutResult } from './doubts/file.ts'
import { namesIn, staleName, undeclaredNames } from './doubts/stale-names.ts'
import { lineOutliner } from './outline/from-lines.ts'
import { type Outline, type Outliner, TooSlow } from './outline/outline.ts'
import { outlinerFor } from './outline/outliner.ts'
import type { Claim, Proposed } from './propose.ts'
import {
  doubted,
  type MergeInput,
  mapSides,
  placesOf,
  type Resolved,
  render,
  reopen,
  type Segment,
  unlessOnlyOurs,
} from './segments.ts'
import { findProblems } from './validate.ts'
import { VERSION } from './versions.ts'
import { asClean } from './weave/narrow.ts'

const MAX_ROUNDS = 3

/** Reopens the proposals that the validator refuses, and marks as plausible those that the syntax does not bear out. */
export async function confirm(
  input: MergeInput,
  proposed: (Segment | Proposed)[],
  deadline: number,
): Promise<Segment[]> {
  if (!proposed.some(isResolved)) return proposed
  const outliner = needsParser(input, proposed)
    ? await outlinerFor(input.path, deadline)
    : lineOutliner(profileOf(input.path))
  try {
    return bounded(input, () => {
      const valid = withoutFaults(input, proposed, outliner)
      if (!valid.some(isResolved)) return valid
      const result = graded(input, valid, outliner)
      const isHeld = result.some((segment) => isResolved(segment) && segment.confidence === 'plausible')
      return isHeld ? unlessOnlyOurs(withoutUndeclared(input, result), input) : result
    })
  } catch (error) {
    if (error instanceof TooSlow) return proposed.map(reopen)
    throw error
  } finally {
    outliner.close()
  }
}

/** For what no deadline can interrupt. It waits longer than the parser does, which must not be stopped from outside. */
export const bounded = <Result>({ base, ours, theirs }: MergeInput, work: () => Result): Result =>
  withinTime(base + ours + theirs, work, 10_000)

const isResolved = (segment: Segment): segment is Resolved => segment.kind === 'resolved'

/** Loading a grammar takes a third of a run, and a result that is one side's own file has no fault of ours to find. */
function needsParser({ ours, theirs }: MergeInput, segments: (Segment | Proposed)[]): boolean {
  const resolved = segments.filter(isResolved)
  if (!resolved.every(claimsNothing)) return true
  return ![ours, theirs].includes(render(segments, 'ours')) && !resolved.every(differsOnlyInVersions)
}

const claimsNothing = (resolved: Resolved | Proposed): boolean => 'claims' in resolved && resolved.claims.length === 0

/** But for its version numbers git would have merged this the same way, so a parser could find nothing new. */
function differsOnlyInVersions(resolved: Resolved): boolean {
  const masked = (text: string): string => text.replace(new RegExp(VERSION, 'gi'), '0')
  const asGit = asClean({ kind: 'open', ...mapSides(resolved, masked) })
  return asGit?.text === masked(resolved.text)
}

/** Code that is known to be broken is no proposal: the conflicts that hold the missing name keep their markers. */
function withoutUndeclared(input: MergeInput, segments: Segment[]): Segment[] {
  const missing = undeclaredNames(input, segments, profileOf(input.path))
  const isAtFault = ({ base, text }: Resolved): boolean =>
    missing.some((name) => namesIn(`${base} ${text}`).includes(name))
  return segments.map((segment) => (isResolved(segment) && isAtFault(segment) ? reopen(segment) : segment))
}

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
  const hasSafe = segments.some((segment) => isResolved(segment) && segment.confidence === 'safe')
  const fileDoubt = hasSafe && (staleName(input, segments, profileOf(input.path)) ?? doubtAboutResult(input, merged))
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
  return broken?.doubt
}
