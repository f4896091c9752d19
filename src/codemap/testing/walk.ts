// One breadth-first walk from what changed to all that it may affect, which keeps its steps so as to explain itself.
import type { CodeMap } from '../code-map.ts'
import type { LinkIndex } from '../services/links.ts'
import { type Certainty, keyOf, type Spot } from './spot.ts'
import { stepsFrom } from './steps.ts'

export interface Reached extends Spot {
  distance: number
  /** The spots with a step to this one. */
  causes: { from: Reached; certainty: Certainty }[]
}

export interface Walk {
  /** By `keyOf`, nearest first. */
  reached: Map<string, Reached>
  /** Reached, but not followed further because the walk grew too wide. */
  unexplored: Reached[]
}

/** Past this many files, the walk would cost more than it could save. */
export const MOST_FILES = 300

export function walkFrom(map: CodeMap, links: LinkIndex, seeds: Spot[]): Walk {
  const reached = new Map<string, Reached>()
  const files = new Set<string>()
  const visit = (spot: Spot, distance: number): Reached => {
    const key = keyOf(spot)
    const known = reached.get(key) ?? { path: spot.path, definition: spot.definition, distance, causes: [] }
    reached.set(key, known)
    files.add(spot.path)
    return known
  }
  for (const seed of seeds) visit(seed, 0)
  const limit = files.size + MOST_FILES
  const unexplored: Reached[] = []
  for (const from of reached.values()) {
    if (files.size > limit && from.distance > 0) unexplored.push(from)
    else {
      for (const step of stepsFrom(map, links, from, from.distance === 0)) {
        visit(step, from.distance + 1).causes.push({ from, certainty: step.certainty })
      }
    }
  }
  return { reached, unexplored }
}

/** For each spot that leads to one of `ends` by such steps, the nearest of them. */
export function leadingTo(ends: Reached[], allowed: Certainty[]): Map<Reached, Reached> {
  const nearest = new Map(ends.map((end) => [end, end]))
  for (const [spot, end] of nearest) {
    for (const { from, certainty } of spot.causes) {
      if (allowed.includes(certainty) && !nearest.has(from)) nearest.set(from, end)
    }
  }
  return nearest
}
