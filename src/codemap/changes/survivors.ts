// The uses that outlive a definition. Only the map of the old tree knows which uses of a name meant it.
import type { CodeMap, Edge } from '../code-map.ts'

/** Of a lost definition's old references, those that are still there and now lead nowhere, at their new places. */
export function survivingUses(
  references: Edge[],
  map: Pick<CodeMap, 'file' | 'edgesFrom'>,
  moved: Map<string, string>,
): Edge[] {
  const before = new Map<string, Edge[]>()
  for (const edge of references) before.set(edge.path, [...(before.get(edge.path) ?? []), edge])
  return [...before].flatMap(([oldPath, edges]) => {
    const path = moved.get(oldPath) ?? oldPath
    const facts = map.file(path)
    if (!facts) return []
    const resolved = new Set(map.edgesFrom(path).map(({ use }) => use))
    return facts.uses.flatMap((use) => {
      const old = edges.find((edge) => edge.use.name === use.name && edge.use.qualifier === use.qualifier)
      return old && !resolved.has(use) ? { ...old, path, use, from: facts.definitions[use.within ?? -1] } : []
    })
  })
}
