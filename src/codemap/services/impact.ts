// The services that a change reaches, and the calls between services that it touches.
import type { Workspace } from '../../config/load.ts'
import { isWithdrawn } from '../changes/describe.ts'
import type { ChangedCrossing, ChangeReport, ServiceImpact } from '../changes/report.ts'
import type { FileChange } from '../changes/symbols.ts'
import type { Trace } from '../changes/trace.ts'
import type { CodeMap } from '../code-map.ts'
import { spotAround } from '../testing/spot.ts'
import { between, isCrossing, type Parties, partiesTo } from './crossings.ts'
import type { Layout } from './layout.ts'
import { type End, endsIn, endsOnlyIn } from './links.ts'

interface ChangedEnd {
  end: End
  change: ChangedCrossing['change']
}

export async function serviceChanges(
  workspace: Workspace,
  { map, files, walk, links }: Trace,
  layout: Layout,
  ignoreSkip: boolean,
): Promise<Pick<ChangeReport, 'services' | 'crossings' | 'notChecked'>> {
  const ends = files.flatMap(changedEnds)
  const reached = [...walk.reached.values()]
  const served = [
    ...reached.flatMap(links.servedAt),
    ...ends.map(({ end }) => end).filter(({ direction }) => direction === 'serves'),
  ]
  const needsPeers = layout.externals.size > 0 && ends.length + served.length > 0
  const peers = needsPeers ? await (await import('./peers.ts')).readPeers(workspace, map, layout) : []
  const calls: Parties[] = [
    ...reached.flatMap(({ path, causes }) =>
      causes.flatMap(({ from, certainty }) => (certainty === 'certain' ? between(layout, path, from.path) : [])),
    ),
    ...served.flatMap((end) => partiesTo(end, layout, links, peers)),
  ]
  const annotated = ends
    .filter(({ end }) => ignoreSkip || !isWithdrawn(map, end))
    .flatMap(({ end, change }) =>
      partiesTo(end, layout, links, peers).map((parties): ChangedCrossing => {
        const { path, line, definition, key, transport } = end
        return { change, ...parties, target: key, transport, path, line, name: definition?.qualifiedName }
      }),
    )
  return {
    services: spread(
      layout,
      files.flatMap(({ path, oldPath }) => [path, oldPath ?? path].flatMap(layout.servicesOf)),
      calls,
    ),
    crossings: [
      ...annotated,
      ...(layout.services.size > 1 ? files.flatMap((file) => changedCalls(map, layout, file, ignoreSkip)) : []),
    ],
    notChecked: [
      ...peers.flatMap(({ name, notChecked }) => (notChecked ? `${name}: ${notChecked}` : [])),
      ...(layout.services.size > 1 && walk.unexplored.length > 0
        ? ['the change may reach more services than these']
        : []),
    ],
  }
}

function changedEnds({ before, after, symbols }: FileChange): ChangedEnd[] {
  const added = endsOnlyIn(after, before)
  const isEdited = (end: End): boolean =>
    !added.some(({ line }) => line === end.line) &&
    symbols.some((symbol) => symbol.after && symbol.after === end.definition)
  return [
    ...added.map((end) => ({ end, change: 'added' as const })),
    ...endsIn(after)
      .filter(isEdited)
      .map((end) => ({ end, change: 'changed' as const })),
    ...endsOnlyIn(before, after).map((end) => ({ end, change: 'removed' as const })),
  ]
}

/** The calls into other services from the edited parts of a file, each once. */
function changedCalls(map: CodeMap, layout: Layout, file: FileChange, ignoreSkip: boolean): ChangedCrossing[] {
  const edited = new Map(file.symbols.map(({ before, after }) => [after?.id, before]))
  const found = new Map<string, ChangedCrossing>()
  for (const edge of map.edgesFrom(file.path).filter((each) => isCrossing(layout, each))) {
    const { path, use, from, to } = edge
    if (!(from ? edited.has(from.id) : file.topLevel)) continue
    if (!ignoreSkip && (isWithdrawn(map, spotAround(edge)) || to.skip)) continue
    const old = from && edited.get(from.id)
    const existed =
      (old || !from) && file.before?.uses.some(({ name, within }) => name === use.name && within === old?.index)
    for (const parties of between(layout, path, to.path)) {
      const key = JSON.stringify([parties, from?.id, to.id])
      const crossing = { ...parties, target: to.qualifiedName, path, line: use.line, name: from?.qualifiedName }
      if (!found.has(key)) found.set(key, { change: existed ? 'changed' : 'added', ...crossing })
    }
  }
  return [...found.values()]
}

/** Breadth first, so that each service keeps its shortest chain. */
function spread({ services, externals, relatives }: Layout, changed: string[], calls: Parties[]): ServiceImpact[] {
  const impact = new Map<string, ServiceImpact>()
  const add = (name: string, reason: ServiceImpact['reason'], before: string[]): void => {
    const isNew = !impact.has(name) && (services.has(name) || externals.has(name))
    if (isNew) impact.set(name, { name, reason, chain: [...before, name], external: externals.has(name) })
  }
  for (const name of changed) add(name, 'changed', [])
  for (const { name, chain } of impact.values()) {
    for (const { from, to } of calls) if (from && to === name) add(from, 'calls', chain)
    for (const [caller, callees] of relatives) if (callees.includes(name)) add(caller, 'declared', chain)
  }
  return [...impact.values()]
}
