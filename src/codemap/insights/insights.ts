import type { Workspace } from '../../config/load.ts'
import { recentlyChanged } from '../../git/churn.ts'
import type { CodeMap } from '../code-map.ts'
import { callGraph } from './call-graph.ts'
import { type Cycle, findCycles } from './cycles.ts'
import { type HotSpots, hotSpots } from './hot.ts'
import { findLints, type Lint } from './lints.ts'
import { type TestTarget, testTargets } from './targets.ts'

export interface Insights {
  /** Of the product's own code: no tests, examples or vendored files. */
  totals: { files: number; lines: number; functions: number }
  lints: Lint[]
  hot: HotSpots
  cycles: Cycle[]
  testTargets: TestTarget[]
}

const RECENT_COMMITS = 500

/** `map` is that of the work tree. */
export function gatherInsights({ repo }: Workspace, map: CodeMap): Insights {
  const graph = callGraph(map)
  const churn = recentlyChanged(repo, RECENT_COMMITS)
  return {
    totals: {
      files: graph.files.length,
      lines: graph.files.reduce((sum, { lines }) => sum + lines, 0),
      functions: graph.functions.size,
    },
    lints: findLints(repo.root, map, graph),
    hot: hotSpots(graph, churn),
    cycles: findCycles(map, graph),
    testTargets: testTargets(map, graph, churn),
  }
}
