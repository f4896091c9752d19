import type { CodeMap, Site } from '../code-map.ts'
import type { Family, Position } from '../facts.ts'

/** The uses of a name that lead to none of the map's definitions. */
export function unresolvedUses(map: CodeMap, name: string, family: Family | undefined): Site[] {
  const at = (path: string, { line, column }: Position): string => `${line}:${column}:${path}`
  const edges = map.definitions(name).flatMap((definition) => map.references(definition))
  const resolved = new Set(edges.map(({ path, use }) => at(path, use)))
  return map.mentioning(name).flatMap((path) => {
    const facts = map.file(path)
    if (!facts || facts.family !== family) return []
    return facts.uses
      .filter((use) => use.name === name && !resolved.has(at(path, use)))
      .map((use) => ({ path, use, from: facts.definitions[use.within ?? -1] }))
  })
}
