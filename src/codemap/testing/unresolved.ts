import type { CodeMap, Site } from '../code-map.ts'
import { type Definition, type Family, isCall, isType } from '../facts.ts'
import { usesNamed } from '../mentions.ts'
import { perMap } from './spot.ts'

/**
 * Each `x.name` that may mean this member though the map does not say so: a property or callback read from a value of
 * unknown type, or a call to a method that was mixed into its receiver.
 */
export function usesByName(map: CodeMap, { name, owner, path, kind }: Definition): Site[] {
  if (!owner || kind === 'constructor') return []
  const family = map.file(path)?.family
  const isLooseObject = family === 'javascript' && !map.definitions(owner).some(isType)
  const mayBeMixedIn = (qualifier = ''): boolean =>
    isLooseObject || ((family === 'javascript' || family === 'python') && /^(?:this|self)$/.test(qualifier))
  return unresolvedMembers(map, name, family).filter(({ use }) => !isCall(use) || mayBeMixedIn(use.qualifier))
}

/** The uses of `x.name` that lead to no definition, where `x` is not plainly someone else's module. */
export const unresolvedMembers = (map: CodeMap, name: string, family?: Family): Site[] =>
  search(map, name).filter(({ path }) => map.file(path)?.family === family)

const search = perMap(unresolved)

function unresolved(map: CodeMap, name: string): Site[] {
  const sites = map.mentioning(name).flatMap((path) => {
    const facts = map.file(path)
    return (facts ? usesNamed(facts, name) : [])
      .filter((use) => use.name === name && use.qualifier !== undefined)
      .map((use): Site => ({ path, use, from: facts?.definitions[use.within ?? -1] }))
  })
  if (sites.length === 0) return []
  const at = ({ path, use }: Site): string => `${use.line}:${use.column}:${path}`
  const resolved = new Set(map.definitions(name).flatMap((definition) => map.references(definition).map(at)))
  return sites.filter((site) => !resolved.has(at(site)) && !isForeign(map, site))
}

function isForeign(map: CodeMap, { path, use }: Site): boolean {
  const imported = map.file(path)?.imports[Number(/^\^(\d+)[^(]*$/.exec(use.route)?.[1])]
  return imported !== undefined && map.resolveImport(path, imported).status === 'external'
}
