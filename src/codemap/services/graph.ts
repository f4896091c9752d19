import type { Workspace } from '../../config/load.ts'
import type { Place } from '../changes/report.ts'
import type { CodeMap, Evidence } from '../code-map.ts'
import { between, isCrossing, partiesTo } from './crossings.ts'
import { readLayout } from './layout.ts'
import { linkIndex } from './links.ts'
import { readPeers } from './peers.ts'

export interface ServiceGraph {
  /** The map.json that was read. Absent when the services were inferred. */
  file?: string
  services: { name: string; globs: string[]; files: number }[]
  externals: { name: string; notChecked?: string }[]
  edges: ServiceEdge[]
  /** `ccc:calls` keys that nobody is known to serve. */
  unanswered: ServiceCall[]
  /** Source files in no service. */
  unassigned: number
}

/** An end that is in no service goes by its file's path. */
export interface ServiceEdge {
  from: string
  to: string
  /** map.json lists it under `relatives`. */
  declared: boolean
  calls: ServiceCall[]
}

/** Placed at the caller, or at the callee when the caller is external. */
export interface ServiceCall extends Place {
  /** The definition that is called, or the key of a `ccc:` comment. */
  target: string
  transport?: string
  evidence: Evidence | 'annotation'
}

/** The services, and every call from one to another. */
export async function describeServices(workspace: Workspace, map: CodeMap): Promise<ServiceGraph> {
  const layout = readLayout(map)
  const [links, peers] = [linkIndex(map), await readPeers(workspace, map, layout)]
  const edges = new Map<string, ServiceEdge>()
  const edge = (from: string, to: string): ServiceEdge => {
    const key = JSON.stringify([from, to])
    const known = edges.get(key) ?? { from, to, declared: false, calls: [] }
    edges.set(key, known)
    return known
  }
  for (const [from, callees] of layout.relatives) for (const to of callees) edge(from, to).declared = true
  const resolved =
    layout.services.size > 1
      ? map.paths
          .filter((path) => layout.callingAs(path).length > 0)
          .flatMap((path) => map.edgesFrom(path).filter((each) => isCrossing(layout, each)))
      : []
  for (const { path, use, from: caller, to: callee, evidence } of resolved) {
    const call = { path, line: use.line, name: caller?.qualifiedName, target: callee.qualifiedName, evidence }
    for (const { from, to } of between(layout, path, callee.path)) edge(from, to).calls.push(call)
  }
  const unanswered: ServiceCall[] = []
  for (const end of links.all()) {
    const { path, line, definition, key, transport, direction } = end
    const call: ServiceCall = {
      path,
      line,
      name: definition?.qualifiedName,
      target: key,
      transport,
      evidence: 'annotation',
    }
    for (const { from, to } of partiesTo(end, layout, links, peers)) {
      if (!to) unanswered.push(call)
      else if (from && from !== to && (direction === 'calls' || layout.externals.has(from)))
        edge(from, to).calls.push(call)
    }
  }
  const homes = map.paths.map(layout.servicesOf)
  return {
    file: layout.file,
    services: [...layout.services].map(([name, globs]) => ({
      name,
      globs,
      files: homes.filter((each) => each.includes(name)).length,
    })),
    externals: peers.map(({ name, notChecked }) => ({ name, notChecked })),
    edges: [...edges.values()],
    unanswered,
    unassigned: homes.filter((each) => each.length === 0).length,
  }
}
