import { alg, Graph } from '@dagrejs/graphlib'
import type { CodeMap } from '../code-map.ts'
import type { CallGraph } from './call-graph.ts'

export interface Cycle {
  kind: 'import' | 'call'
  /** Files or definition ids, each of which leads to all the others. */
  members: string[]
  /** A shortest way round from the first member, without the return to it. */
  example: string[]
}

/** Largest first. */
export const findCycles = (map: CodeMap, graph: CallGraph): Cycle[] => [
  ...cyclesIn(importGraph(map, graph), 'import'),
  ...cyclesIn(graph.calls, 'call'),
]

/** Only imports that run at load time, in the languages where their order matters. */
function importGraph(map: CodeMap, { files }: CallGraph): Graph {
  const imports = new Graph()
  for (const { path, imports: written } of files.filter(
    ({ family }) => family === 'javascript' || family === 'python',
  )) {
    for (const each of written.filter(
      ({ typeOnly, guarded, within }) => !typeOnly && !guarded && within === undefined,
    )) {
      const { files: targets, definitions } = map.resolveImport(path, each)
      const isErased =
        definitions.length > 0 && definitions.every(({ kind }) => kind === 'interface' || kind === 'type')
      // `from . import x` in a package's own module is how Python packages are written.
      const loaded = targets.filter((target) => target !== path && !target.endsWith('__init__.py'))
      if (!isErased) for (const target of loaded) imports.setEdge(path, target)
    }
  }
  return imports
}

const cyclesIn = (graph: Graph, kind: Cycle['kind']): Cycle[] =>
  alg
    .tarjan(graph)
    .filter((members) => members.length > 1)
    .map((members) => ({ kind, members: members.sort(), example: wayRound(graph, members[0] as string) }))
    .sort((a, b) => b.members.length - a.members.length)

function wayRound(graph: Graph, start: string): string[] {
  const ways = new Map([[start, [start]]])
  for (const [at, way] of ways) {
    const onward = graph.successors(at) ?? []
    if (onward.includes(start)) return way
    for (const next of onward) if (!ways.has(next)) ways.set(next, [...way, next])
  }
  return []
}
