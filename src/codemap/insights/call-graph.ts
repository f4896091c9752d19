// The resolved calls between the product's own functions: no tests, no examples.
import { Graph } from '@dagrejs/graphlib'
import type { CodeMap } from '../code-map.ts'
import { type Definition, type FileFacts, isCall, isCallable } from '../facts.ts'
import { isInSample, isInTest } from '../testing/spot.ts'

export interface CallGraph {
  files: FileFacts[]
  /** By id. */
  functions: Map<string, Definition>
  /** From caller to callee, by id. A function's calls to itself are left out. */
  calls: Graph
}

export function callGraph(map: CodeMap): CallGraph {
  const files = map.paths
    .flatMap((path) => (isInSample(path) ? [] : (map.file(path) ?? [])))
    .filter(({ isTest }) => !isTest)
  const own = files
    .flatMap(({ definitions }) => definitions)
    .filter((each) => isCallable(each) && !each.bodiless && !isInTest(map, each))
  const functions = new Map(own.map((each) => [each.id, each]))
  const calls = new Graph()
  for (const id of functions.keys()) calls.setNode(id)
  for (const { use, from, to } of files.flatMap(({ path }) => map.edgesFrom(path))) {
    if (isCall(use) && from && from.id !== to.id && functions.has(from.id) && functions.has(to.id))
      calls.setEdge(from.id, to.id)
  }
  return { files, functions, calls }
}

export const callersOf = ({ calls }: CallGraph, id: string): string[] => calls.predecessors(id) ?? []

export const calleesOf = ({ calls }: CallGraph, id: string): string[] => calls.successors(id) ?? []
