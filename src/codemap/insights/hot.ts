import { alg } from '@dagrejs/graphlib'
import type { Place } from '../changes/report.ts'
import type { Definition } from '../facts.ts'
import { placeOf, spotOf } from '../testing/spot.ts'
import { type CallGraph, calleesOf, callersOf } from './call-graph.ts'

/** How many recent commits touched each file. */
export type Churn = Map<string, number>

export interface HotSpot extends Place {
  /** What the list is ranked by. */
  value: number
  /** Recent commits to its file. */
  commits: number
  /** For a chain: the functions along it. */
  chain?: string[]
}

export interface HotSpots {
  /** By the functions that call it. */
  mostCalled: HotSpot[]
  /** By the functions that it calls. */
  widest: HotSpot[]
  mostComplex: HotSpot[]
  /** By complexity times recent commits to its file. */
  churning: HotSpot[]
  /** By the longest run of calls that starts there. */
  deepestChains: HotSpot[]
}

export const LONGEST_LIST = 100

export function hotSpots(graph: CallGraph, churn: Churn): HotSpots {
  const commitsTo = ({ path }: Definition): number => churn.get(path) ?? 0
  const ranked = (measure: (definition: Definition) => number, chain?: (id: string) => string[]): HotSpot[] =>
    [...graph.functions.values()]
      .map((definition) => ({ definition, value: measure(definition) }))
      .filter(({ value }) => value > 1)
      .sort((a, b) => b.value - a.value)
      .slice(0, LONGEST_LIST)
      .map(({ definition, value }) => ({
        ...placeOf(spotOf(definition)),
        value,
        commits: commitsTo(definition),
        chain: chain?.(definition.id),
      }))
  const chains = longestChains(graph)
  const along = (id?: string): string[] =>
    id ? [graph.functions.get(id)?.qualifiedName ?? '', ...along(chains.get(id)?.next)] : []
  // The rest of a chain is no second chain.
  const continued = new Set([...chains.values()].map(({ next }) => next))
  return {
    mostCalled: ranked(({ id }) => callersOf(graph, id).length),
    widest: ranked(({ id }) => calleesOf(graph, id).length),
    mostComplex: ranked(({ complexity }) => complexity),
    churning: ranked((each) => (commitsTo(each) > 1 && each.complexity > 1 ? each.complexity * commitsTo(each) : 0)),
    deepestChains: ranked(({ id }) => (continued.has(id) ? 0 : (chains.get(id)?.length ?? 0)), along),
  }
}

/** Callees come first in Tarjan's order, so a chain never goes round a cycle. */
function longestChains(graph: CallGraph): Map<string, { length: number; next?: string }> {
  const chains = new Map<string, { length: number; next?: string }>()
  const lengthFrom = (id = ''): number => chains.get(id)?.length ?? 0
  for (const id of alg.tarjan(graph.calls).flat()) {
    const [next] = calleesOf(graph, id)
      .filter(lengthFrom)
      .sort((a, b) => lengthFrom(b) - lengthFrom(a))
    chains.set(id, { length: 1 + lengthFrom(next), next })
  }
  return chains
}
