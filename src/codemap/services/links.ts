// `ccc:serves` and `ccc:calls` comments: the two ends of a call that no import shows.
import type { FileChange } from '../changes/symbols.ts'
import type { CodeMap } from '../code-map.ts'
import type { Annotation, FileFacts } from '../facts.ts'
import { memo, once } from '../resolve/project.ts'
import type { Spot } from '../testing/spot.ts'

export interface End extends Spot, Annotation {}

export interface LinkIndex {
  /** Every end in the repository. The first call reads all files' facts. */
  all(): End[]
  /** The other side of an end. */
  facing(end: End): End[]
  servedAt(spot: Spot): End[]
  callersOf(spot: Spot): Spot[]
  /** The callers of what a file served and serves no more. */
  strandedBy(file: FileChange): Spot[]
}

export const sameKey = (one: { key: string }, other: { key: string }): boolean =>
  one.key.trim().toLowerCase() === other.key.trim().toLowerCase()

export const endsIn = (facts?: FileFacts): End[] =>
  facts?.annotations.map((each) => ({ ...each, path: facts.path, definition: facts.definitions[each.within ?? -1] })) ??
  []

/** The ends of `facts` that `other` lacks. */
export const endsOnlyIn = (facts?: FileFacts, other?: FileFacts): End[] =>
  endsIn(facts).filter((end) => !endsIn(other).some((each) => each.direction === end.direction && sameKey(each, end)))

export function linkIndex(map: CodeMap): LinkIndex {
  const own = memo((path: string) => endsIn(map.file(path)))
  const all = once(() => map.paths.flatMap(own))
  const facing = (end: End): End[] => all().filter((other) => other.direction !== end.direction && sameKey(other, end))
  const served = (ends: End[]): End[] => ends.filter(({ direction }) => direction === 'serves')
  const servedAt = ({ path, definition }: Spot): End[] =>
    served(own(path)).filter((end) => end.definition?.id === definition?.id)
  return {
    all,
    facing,
    servedAt,
    callersOf: (spot) => servedAt(spot).flatMap(facing),
    strandedBy: ({ before, after }) => served(endsOnlyIn(before, after)).flatMap(facing),
  }
}
