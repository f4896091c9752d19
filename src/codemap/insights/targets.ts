// The functions that no test reaches, by what a test for each would be worth.
import { plural } from '../../text.ts'
import type { Place } from '../changes/report.ts'
import { BUILD_SCRIPT } from '../changes/seeds.ts'
import type { CodeMap } from '../code-map.ts'
import type { Definition } from '../facts.ts'
import { between } from '../services/crossings.ts'
import { type Layout, readLayout } from '../services/layout.ts'
import { linkIndex } from '../services/links.ts'
import { testFinder } from '../testing/reach.ts'
import { parentOf, placeOf, spotOf } from '../testing/spot.ts'
import { type CallGraph, calleesOf, callersOf } from './call-graph.ts'
import { type Churn, LONGEST_LIST } from './hot.ts'

export const TARGET_KINDS = ['contract', 'performance', 'integration', 'unit'] as const

export interface TestTarget extends Place {
  /** The kind of test that suits it. */
  kind: (typeof TARGET_KINDS)[number]
  score: number
  evidence: string
}

export function testTargets(map: CodeMap, graph: CallGraph, churn: Churn): TestTarget[] {
  const [layout, links] = [readLayout(map), linkIndex(map)]
  const ranked = [...graph.functions.values()]
    .filter((definition) => !parentOf(map, definition)?.parameters)
    .map((definition) => {
      const { id, path, complexity } = definition
      const [callers, commits] = [callersOf(graph, id).length, churn.get(path) ?? 0]
      const kind = links.servedAt(spotOf(definition)).length > 0 ? 'contract' : kindOf(graph, layout, definition)
      const score = Math.round(
        complexity * Math.log2(2 + callers) * Math.log2(2 + commits) * (kind === 'contract' ? 2 : 1),
      )
      const evidence = `complexity ${complexity}, ${plural(callers, 'caller')}, ${plural(commits, 'recent commit')} to its file`
      return { definition, kind, score, evidence }
    })
    .sort((a, b) => Number(isTooling(a.definition)) - Number(isTooling(b.definition)) || b.score - a.score)
  const isTested = testFinder(map, links)
  const targets: TestTarget[] = []
  for (const { definition, ...target } of ranked) {
    if (targets.length < LONGEST_LIST && !isTested(spotOf(definition)))
      targets.push({ ...placeOf(spotOf(definition)), ...target })
  }
  return targets
}

/** What builds or measures the product comes after the product. */
const isTooling = ({ path }: Definition): boolean =>
  /^(?:scripts|bench(?:es|marks?)?)\//.test(path) || BUILD_SCRIPT.test(path)

function kindOf(graph: CallGraph, layout: Layout, { id, path, loopDepth }: Definition): TestTarget['kind'] {
  const filesOf = (ids: string[]): string[] => [...new Set(ids.map((each) => graph.functions.get(each)?.path ?? path))]
  if (filesOf(callersOf(graph, id)).some((caller) => between(layout, caller, path).length > 0)) return 'contract'
  if (loopDepth > 2) return 'performance'
  return filesOf(calleesOf(graph, id)).filter((other) => other !== path).length > 2 ? 'integration' : 'unit'
}
