// Calls that leave one service for another.
import type { Edge } from '../code-map.ts'
import type { Layout } from './layout.ts'
import { type End, type LinkIndex, sameKey } from './links.ts'
import type { Peer } from './peers.ts'

export interface Parties {
  from?: string
  to?: string
}

/** The services of the caller and the callee, where the call is not within one. */
export function between({ servicesOf, callingAs }: Layout, caller: string, callee: string): Required<Parties>[] {
  if (caller === callee) return []
  const [callers, callees] = [servicesOf(caller), servicesOf(callee)]
  return callingAs(caller)
    .filter((from) => !callees.includes(from))
    .flatMap((from) => callees.filter((to) => !callers.includes(to)).map((to) => ({ from, to })))
}

export const isCrossing = (layout: Layout, { path, to, use }: Edge): boolean =>
  use.kind !== 'import' && between(layout, path, to.path).length > 0

/** Who is on each side of a comment's key. A side that nobody holds is left out. */
export function partiesTo(end: End, layout: Layout, links: LinkIndex, peers: Peer[]): Parties[] {
  const calls = end.direction === 'calls'
  const holders = (path: string): string[] => (layout.servicesOf(path).length > 0 ? layout.servicesOf(path) : [path])
  const others = new Set([
    ...links.facing(end).flatMap(({ path }) => holders(path)),
    ...peers
      .filter((peer) => peer[calls ? 'provides' : 'consumes']?.some((entry) => sameKey(entry, end)))
      .map(({ name }) => name),
  ])
  return holders(end.path).flatMap((own) =>
    (others.size > 0 ? [...others] : [undefined]).map((other) =>
      calls ? { from: own, to: other } : { from: other, to: own },
    ),
  )
}
