// Code that runs without being named: closures, constructors, operators, and what a framework or base class calls.
import type { CodeMap, Site } from '../code-map.ts'
import { type Definition, isCallable, isType } from '../facts.ts'
import { folderOf } from '../resolve/project.ts'
import {
  type Certainty,
  isFixture,
  isPassedOn,
  isTestProgram,
  parentOf,
  perMap,
  type Step,
  spotOf,
  stepsTo,
} from './spot.ts'

const CALLED_BY_THE_LANGUAGE =
  /^(?:__\w+__|\[.*|operator\b.*|~.*|to(?:String|JSON)|valueOf|equals|hashCode|compareTo|iterator|ToString|Equals|GetHashCode|Dispose|String|Error|Unwrap|ServeHTTP|Len|Less|Swap|(?:Unm|M)arshal\w+|fmt|from|from_str|try_from|drop|eq|cmp|partial_cmp|deref|default|(?:de)?serialize)$/
const PLAIN_DECORATOR =
  /(?:method|property|setter|getter|deleter|overload|cache|wraps|manager|dataclass|final|derive|inline|deprecated|override|allow|cfg|must_use|doc|SuppressWarnings)$/i

export const isCalledByLanguage = (name: string): boolean => CALLED_BY_THE_LANGUAGE.test(name)

/** A decorator may register it with a framework, which then calls it. */
export const isRegistered = ({ decorators }: Definition): boolean =>
  decorators?.some((decorator) => !PLAIN_DECORATOR.test(decorator)) === true

/** `used`: something names the definition. */
export function implicitUsers(map: CodeMap, definition: Definition, used: boolean): Step[] {
  if (isFixture(definition)) return []
  const parent = parentOf(map, definition)
  if (parent && isCallable(parent)) return stepsTo([spotOf(parent)], 'certain')
  const owners = parent && parent.kind !== 'module' ? [parent] : namedOwners(map, definition)
  const certainty = owners[0] ? throughOwner(map, definition, owners[0], used) : throughFile(map, definition, used)
  if (!certainty) return []
  return stepsTo(owners[0] ? owners.map(spotOf) : [{ path: definition.path }], certainty)
}

/** The type of a method that is written outside it, as in Go, Rust and C++. */
function namedOwners(map: CodeMap, { owner, path }: Definition): Definition[] {
  const all = owner ? map.definitions(owner).filter(({ kind }) => kind !== 'module') : []
  const near = all.filter((each) => each.path === path || (isType(each) && folderOf(each.path) === folderOf(path)))
  return near.length > 0 ? near : all.filter(isType)
}

function throughOwner(map: CodeMap, member: Definition, owner: Definition, used: boolean): Certainty | undefined {
  if (member.kind === 'constructor') return 'certain'
  const isHook = isCalledByLanguage(member.name) || (isRegistered(member) && !used)
  if (isHook || hasForeignBase(map, owner)) return 'possible'
  // A member of an object in the same literal may be picked by a computed key.
  const inLiteral = !isType(owner) && member.parent !== undefined
  if (inLiteral && isHandedOn(map, owner)) return 'possible'
  return !used || inLiteral ? 'guess' : undefined
}

/** An object that is passed, spread or indexed, as callbacks and tables are, and not only asked for members by name. */
const isHandedOn = perMap((map, object: Definition): boolean => {
  const isWhole = ({ path, use }: Site): boolean =>
    use.kind === 'read' &&
    !map.file(path)?.uses.some(({ line, qualifier }) => line === use.line && qualifier?.endsWith(use.name))
  const outer = parentOf(map, object)
  // With a value, the literal is an argument of the call that gives it.
  if (object.value !== undefined || (outer && outer.kind !== 'module' && !isCallable(outer))) return true
  return map.references(object).some((site) => isWhole(site) && !isPassedOn(map, site))
})

function throughFile(map: CodeMap, definition: Definition, used: boolean): Certainty | undefined {
  const { name, path, exported } = definition
  if (name === 'TestMain' || (name === 'init' && path.endsWith('.go')) || isTestProgram(definition)) return 'certain'
  if (definition.test) return undefined
  if (isCallable(definition) && /^__\w+__$/.test(name)) return 'possible'
  if (isRegistered(definition) && (!used || definition.decorators?.some((each) => each.includes('.'))))
    return 'possible'
  if (used) return undefined
  // A function inside an expression is handed to whatever that expression is for.
  if (map.file(path)?.family === 'javascript' && definition.kind === 'function' && definition.start.column > 0)
    return 'possible'
  // A public function that nothing uses is the end of the line.
  const isInterface = exported && (isCallable(definition) || isType(definition)) && !map.file(path)?.isTest
  return isInterface ? undefined : 'guess'
}

/** A base class from outside the repository may call any method that it declares. */
function hasForeignBase(map: CodeMap, type: Definition): boolean {
  const lineage = new Set([type])
  for (const each of lineage) {
    const bases = knownBases(map, each)
    if (bases.length < (each.bases?.length ?? 0)) return true
    for (const base of bases) lineage.add(base)
  }
  return false
}

const knownBases = perMap((map, { path, bases = [] }: Definition): Definition[] => {
  const bare = (route: string): string => route.replace(/\.#$/, '')
  return bases.map(bare).flatMap((base) => {
    const use = map.file(path)?.uses.find(({ route }) => route.startsWith(base) && bare(route) === base)
    return (use && map.edgesAt(path, use).find(({ to }) => isType(to))?.to) ?? []
  })
})
