// How many changed functions tests reach, for a caller that cannot wait for a cold map.
import type { Workspace } from '../../config/load.ts'
import { changedBlobs } from '../../git/comparison.ts'
import type { Change } from '../../git/objects.ts'
import type { TestReach } from '../../records/push.ts'
import { uncached } from '../contents.ts'
import { isCallable } from '../facts.ts'
import { isVendored, listFiles, sourcesIn } from '../listing.ts'
import { openMap } from '../open.ts'
import { openFactCache } from '../store/cache.ts'
import { isInTest, spotOf } from '../testing/spot.ts'
import { diffSymbols } from './symbols.ts'
import { traceFiles } from './trace.ts'

const [MOST_CHANGED, MOST_UNCACHED] = [100, 250]

/** Counts only in `paths`. Undefined when too much would have to be parsed first. */
export async function testReach(
  workspace: Workspace,
  changes: Change[],
  paths: Set<string>,
): Promise<TestReach | undefined> {
  const verdicts = new Map<string, string | undefined>()
  for (const change of changes) {
    const blobs = changedBlobs(workspace.repo, change).filter(({ path, blob }) => blob && paths.has(path))
    if (blobs.length === 0) continue
    if (blobs.length > MOST_CHANGED || isCold(workspace, change.tree)) return undefined
    const map = await openMap(workspace, change.tree, { ignoreSkip: true })
    const files = await diffSymbols(workspace.repo, change, { blobs, cache: openFactCache(workspace) })
    const { coverage } = traceFiles(map, files, undefined, { guesses: false })
    for (const { after } of files.flatMap(({ symbols, after }) => (after?.skip ? [] : symbols))) {
      const counts =
        after && map.file(after.path) && isCallable(after) && !after.bodiless && !after.skip && !isInTest(map, after)
      if (counts) verdicts.set(after.id, coverage(spotOf(after)).tested)
    }
  }
  const count = (wanted: string): number => [...verdicts.values()].filter((verdict) => verdict === wanted).length
  return { functions: verdicts.size, reached: count('yes'), perhaps: count('maybe') }
}

function isCold(workspace: Workspace, tree: string): boolean {
  const sources = sourcesIn(listFiles(workspace.repo, tree)).filter(({ path }) => !isVendored(path))
  return uncached(openFactCache(workspace), sources).length > MOST_UNCACHED
}
