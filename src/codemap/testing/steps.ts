// What else may behave differently when one spot does. Where the map cannot tell, the answer errs on the wide side.
import { posix } from 'node:path'
import type { CodeMap, Site } from '../code-map.ts'
import { type Definition, isCallable, isType } from '../facts.ts'
import { fixtureUsers } from './fixtures.ts'
import { implicitUsers } from './implicit.ts'
import { folderOf, isUnder, parentOf, type Spot, type Step, spotAround, spotOf, stepsTo } from './spot.ts'
import { unresolvedUses } from './unresolved.ts'

/** `changed`: the spot itself was edited, so that even a mention in a type matters. */
export function stepsFrom(map: CodeMap, { path, definition }: Spot, changed: boolean): Step[] {
  if (!definition) return stepsTo(loaders(map, path), 'certain')
  if (definition.kind === 'test') return []
  const runs = (site: Site): boolean => !isPassedOn(map, site) && (changed || !isAnnotation(map, site))
  const around = (sites: Site[]): Spot[] => sites.filter(runs).map(spotAround)
  const inherited = map.overridden(definition).flatMap((base) => map.references(base))
  const uses = [
    ...stepsTo(around(map.references(definition)), 'certain'),
    ...stepsTo(around([...inherited, ...map.possibleCallers(definition)]), 'possible'),
    ...stepsTo(around(definition.owner ? unresolvedReads(map, definition) : []), 'possible'),
    ...stepsTo(fixtureUsers(map, definition), 'certain'),
  ].filter((step) => step.definition?.id !== definition.id)
  if (definition.test === 'case') return [...uses, ...stepsTo(heirs(map, definition), 'certain')]
  return [...uses, ...implicitUsers(map, definition, uses.length > 0)]
}

/** The files whose loading loads this one. */
export function loaders(map: CodeMap, path: string): Spot[] {
  const folder = folderOf(path)
  const isLoadedWith = (other: string): boolean => {
    if (path.endsWith('.go')) return other.endsWith('_test.go') && folderOf(other) === folder
    return /^(?:conftest|__init__)\.py$/.test(posix.basename(path)) && other.endsWith('.py') && isUnder(folder, other)
  }
  return [...map.dependents(path), ...map.paths.filter(isLoadedWith)].map((other) => ({ path: other }))
}

/** Importing or exporting a name runs none of its code. */
const isPassedOn = (map: CodeMap, { path, from, use }: Site): boolean =>
  use.kind === 'import' ||
  (!from && use.kind === 'read' && Boolean(map.file(path)?.exports.some(({ route }) => route === use.route)))

/** Where types are erased, a parameter's type says nothing about who made the value. */
const isAnnotation = (map: CodeMap, { path, from, use }: Site): boolean =>
  use.kind === 'type' && !(from && isType(from)) && /^(?:javascript|python)$/.test(map.file(path)?.family ?? '')

/** `x.name` on a value of unknown type: a property, or a method handed on as a callback. */
const unresolvedReads = (map: CodeMap, definition: Definition): Site[] =>
  unresolvedUses(map, definition.name, map.file(definition.path)?.family).filter(
    ({ use }) => use.qualifier !== undefined && use.kind === 'read',
  )

/** A test method also runs in each class that inherits it. */
function heirs(map: CodeMap, test: Definition): Spot[] {
  const owner = parentOf(map, test)
  if (!owner || isCallable(owner)) return []
  return map.references(owner).flatMap(({ from }) => (from && isType(from) && from.id !== owner.id ? spotOf(from) : []))
}
