// What else may behave differently when one spot does. Where the map cannot tell, the answer errs on the wide side.
import { posix } from 'node:path'
import { isTestPath } from '../../file-kinds.ts'
import type { CodeMap, Site } from '../code-map.ts'
import { type Definition, isCallable, isType } from '../facts.ts'
import { folderOf } from '../resolve/project.ts'
import type { LinkIndex } from '../services/links.ts'
import { isEntry, isUnderMainGuard, programStarters } from './entries.ts'
import { fixtureUsers } from './fixtures.ts'
import { implicitUsers } from './implicit.ts'
import { isInSample, isPassedOn, isUnder, parentOf, type Spot, type Step, spotAround, spotOf, stepsTo } from './spot.ts'
import { usesByName } from './unresolved.ts'

/** `changed`: the spot itself was edited, so that even a mention in a type matters. */
export const stepsFrom = (map: CodeMap, links: LinkIndex, spot: Spot, changed: boolean): Step[] => [
  ...stepsInCode(map, spot, changed),
  ...stepsTo(links.callersOf(spot), 'possible'),
]

function stepsInCode(map: CodeMap, spot: Spot, changed: boolean): Step[] {
  const { path, definition } = spot
  if (!definition) {
    return [...stepsTo(loaders(map, path), 'certain'), ...(isEntry(map, spot) ? programStarters(map, path) : [])]
  }
  if (definition.kind === 'test') return []
  const runs = (site: Site): boolean => !isPassedOn(map, site) && (changed || !isAnnotation(map, site))
  const references = namesakes(map, definition)
    .flatMap((each) => map.references(each))
    .filter(runs)
  const asProgram = references.filter((site) => isUnderMainGuard(map, site))
  const inherited = map.overridden(definition).flatMap((base) => map.references(base))
  // A test's double runs only where a test made one, whatever else calls a method of its name.
  const possible = [...inherited, ...map.possibleCallers(definition), ...usesByName(map, definition)].filter(
    (site) => runs(site) && (isAside(site.path) || !isAside(path)),
  )
  const uses = [
    ...stepsTo(references.filter((site) => !asProgram.includes(site)).map(spotAround), 'certain'),
    ...stepsTo(possible.map(spotAround), 'possible'),
    ...stepsTo(fixtureUsers(map, definition), 'certain'),
  ].filter((step) => step.definition?.id !== definition.id)
  if (definition.test === 'case') return [...uses, ...stepsTo(heirs(map, definition), 'certain')]
  const isProgram = asProgram.length > 0 || /^main$/i.test(definition.name)
  return [
    ...uses,
    ...(isProgram ? programStarters(map, path) : []),
    ...implicitUsers(map, definition, isProgram || uses.length > 0),
  ]
}

/** The files whose loading loads this one. */
export function loaders(map: CodeMap, path: string): Spot[] {
  const folder = folderOf(path)
  const goTests = (other: string): boolean => other.endsWith('_test.go') && folderOf(other) === folder
  const modulesBelow = (other: string): boolean => other.endsWith('.py') && isUnder(folder, other)
  const isPackage = /^(?:conftest|__init__)\.py$/.test(posix.basename(path))
  const unwritten = path.endsWith('.go') ? map.paths.filter(goTests) : isPackage ? map.paths.filter(modulesBelow) : []
  return [...map.dependents(path), ...unwritten].map((other) => ({ path: other }))
}

/** A getter and its setter, or the two arms of an `if`, are one name to those who use it. */
function namesakes(map: CodeMap, definition: Definition): Definition[] {
  const { definitions = [], family } = map.file(definition.path) ?? {}
  if (family !== 'javascript' && family !== 'python') return [definition]
  return definitions.filter(
    ({ name, parent, owner }) => name === definition.name && parent === definition.parent && owner === definition.owner,
  )
}

const isAside = (path: string): boolean => isTestPath(path) || isInSample(path)

/** Where types are erased, a parameter's type says nothing about who made the value. */
const isAnnotation = (map: CodeMap, { path, from, use }: Site): boolean =>
  use.kind === 'type' && !(from && isType(from)) && /^(?:javascript|python)$/.test(map.file(path)?.family ?? '')

/** A test method also runs in each class that inherits it. */
function heirs(map: CodeMap, test: Definition): Spot[] {
  const owner = parentOf(map, test)
  if (!owner || isCallable(owner)) return []
  return map.references(owner).flatMap(({ from }) => (from && isType(from) && from.id !== owner.id ? spotOf(from) : []))
}
