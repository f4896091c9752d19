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

// Following a name means reading every file that mentions it. These bound that by count, so that advice is repeatable.
const MOST_LINES = 120_000
const MOST_READINGS = 12_000
// Once the walk is sure to outgrow them, the full suite is due. It goes on only to find the nearest tests and services.
const NEAR_LINES = 30_000

export function walkFrom(map: CodeMap, links: LinkIndex, seeds: Spot[], { guesses = true } = {}): Walk {
  const reached = new Map<string, Reached>()
  const [canFinish, isNear] = [budget(map, MOST_LINES), budget(map, NEAR_LINES)]
  let isTooWide = false
  const visit = (spot: Spot, distance: number): Reached => {
    const key = keyOf(spot)
    const known = reached.get(key) ?? { path: spot.path, definition: spot.definition, distance, causes: [] }
    // Counted when it is found and not when it is followed, which spares reading what could not be finished.
    if (distance > 0 && !reached.has(key)) isTooWide ||= !canFinish(known)
    reached.set(key, known)
    return known
  }
  for (const seed of seeds) visit(seed, 0)
  const unexplored: Reached[] = []
  for (const from of reached.values()) {
    const isEdited = from.distance === 0
    if (!isEdited && (unexplored.length > 0 || (!isNear(from) && isTooWide))) unexplored.push(from)
    else {
      for (const { certainty, ...step } of stepsFrom(map, links, from, isEdited)) {
        if (guesses || certainty !== 'guess') visit(step, from.distance + 1).causes.push({ from, certainty })
      }
    }
  }
  return { reached, unexplored }
}

/** Says whether following this spot, and all that it was given before, stays within the bounds. */
function budget(map: CodeMap, mostLines: number): (spot: Spot) => boolean {
  const opened = new Set<string>()
  let [lines, readings] = [0, 0]
  return ({ path, definition }) => {
    const name = definition?.kind === 'constructor' ? definition.owner : definition?.name
    const needed = name && definition?.kind !== 'test' ? map.using(name) : [path]
    readings += needed.length
    for (const file of needed) {
      if (!opened.has(file)) lines += map.linesIn(file)
      opened.add(file)
    }
    return lines <= mostLines && readings <= MOST_READINGS
  }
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
