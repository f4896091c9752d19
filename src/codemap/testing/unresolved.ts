import type { CodeMap, Site } from '../code-map.ts'
import { type Definition, type Family, isCall, isType, type Use } from '../facts.ts'
import { usesNamed } from '../mentions.ts'

/**
 * Each `x.name` that may mean this member though the map does not say so: a property or callback read from a value of
 * unknown type, or a call to a method that was mixed into its receiver.
 */
export function usesByName(map: CodeMap, { name, owner, path, kind }: Definition): Site[] {
  if (!owner || kind === 'constructor') return []
  const family = map.file(path)?.family
  const isLooseObject =
    family === 'javascript' && !map.file(path)?.definitions.some((each) => each.name === owner && isType(each))
  const mayBeMixedIn = (qualifier = ''): boolean =>
    isLooseObject || ((family === 'javascript' || family === 'python') && /^(?:this|self)$/.test(qualifier))
  return unresolvedMembers(map, name, family, (use) => !isCall(use) || mayBeMixedIn(use.qualifier))
}

/** The uses of `x.name` that lead to no definition, where `x` is not plainly someone else's module. */
export function unresolvedMembers(
  map: CodeMap,
  name: string,
  family?: Family,
  wanted = (_: Use): boolean => true,
): Site[] {
  return map.using(name).flatMap((path) => {
    const facts = map.file(path)
    if (!facts || facts.family !== family) return []
    return usesNamed(facts, name)
      .filter(
        (use) => use.name === name && use.qualifier !== undefined && wanted(use) && map.edgesAt(path, use).length === 0,
      )
      .map((use): Site => ({ path, use, from: facts.definitions[use.within ?? -1] }))
      .filter((site) => !isForeign(map, site))
  })
}

function isForeign(map: CodeMap, { path, use }: Site): boolean {
  const imported = map.file(path)?.imports[Number(/^\^(\d+)[^(]*$/.exec(use.route)?.[1])]
  return imported !== undefined && map.resolveImport(path, imported).status === 'external'
}
