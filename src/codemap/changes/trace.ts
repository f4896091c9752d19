// What a change touches and what that leads to, before any of it is put in words.
import type { Workspace } from '../../config/load.ts'
import type { Change } from '../../git/objects.ts'
import type { CodeMap } from '../code-map.ts'
import { openMap } from '../open.ts'
import { type LinkIndex, linkIndex } from '../services/links.ts'

import { openFactCache } from '../store/cache.ts'
import { isTest, keyOf, placeOf, type Spot } from '../testing/spot.ts'
import { leadingTo, type Reached, type Walk, walkFrom } from '../testing/walk.ts'
import type { ChangedSymbol } from './report.ts'
import { type Past, removesNames, seedsOf } from './seeds.ts'
import { diffSymbols, type FileChange } from './symbols.ts'

export interface Trace {
  /** With what `ccc:skip` withdraws, since that still runs. */
  map: CodeMap
  /** Only when the change removes a name or a file. */
  past?: Past
  files: FileChange[]
  links: LinkIndex
  walk: Walk
  coverage(spot: Spot): Pick<ChangedSymbol, 'tested' | 'nearestTest'>
  /** Whether any test was selected for it, if only on a guess. */
  selectsTests(spot: Spot): boolean
}

export async function traceChange(workspace: Workspace, change: Change): Promise<Trace> {
  const map = await openMap(workspace, change.tree, { ignoreSkip: true })
  const files = await diffSymbols(workspace.repo, change, { cache: openFactCache(workspace) })
  const moved = new Map(files.flatMap(({ oldPath, path }) => (oldPath ? [[oldPath, path]] : [])))
  const past = files.some(removesNames)
    ? { map: await openMap(workspace, change.base, { ignoreSkip: true }), moved }
    : undefined
  return { ...traceFiles(map, files, past), past }
}

/** Without `past`, what was removed is not followed. */
export function traceFiles(map: CodeMap, files: FileChange[], past?: Past, { guesses = true } = {}): Trace {
  const links = linkIndex(map)
  const seeds = files.flatMap((file) => [...seedsOf(map, file, past), ...links.strandedBy(file)])
  const walk = walkFrom(map, links, seeds, { guesses })
  const tests = [...walk.reached.values()].filter((spot) => isTest(map, spot))
  const certain = leadingTo(tests, ['certain'])
  const possible = leadingTo([...tests, ...walk.unexplored], ['certain', 'possible'])
  const guessed = leadingTo([...tests, ...walk.unexplored], ['certain', 'possible', 'guess'])
  const reached = (spot: Spot): Reached => walk.reached.get(keyOf(spot)) as Reached
  return {
    map,
    files,
    links,
    walk,
    coverage(spot) {
      const [sure, end] = [certain.get(reached(spot)), possible.get(reached(spot))]
      const nearest = sure ?? (end && isTest(map, end) ? end : undefined)
      return { tested: sure ? 'yes' : end ? 'maybe' : 'no', nearestTest: nearest && placeOf(nearest) }
    },
    selectsTests: (spot) => guessed.has(reached(spot)),
  }
}
