// From a use to the definitions that it means.
import type { Evidence } from '../code-map.ts'
import { type Definition, type FileFacts, isCall, isType, type Use } from '../facts.ts'
import { constructorsOf } from './members.ts'
import { overriddenBy } from './overrides.ts'
import type { Resolver } from './resolver.ts'
import { exportedWhole } from './scopes.ts'
import { definedAnywhere } from './tables.ts'
import type { Value } from './value.ts'

export interface Targets {
  /** A name that stands for another comes before it. */
  definitions: Definition[]
  evidence: Evidence
  /** Overloads that the call fits equally well. */
  tied?: Definition[]
  /** A method is called on something whose type is not known. */
  open?: boolean
}

const MAX_ALIASES = 8

export function targetsOf(resolver: Resolver, file: FileFacts, use: Use): Targets {
  const first = resolver.follow(use.route, file, file.definitions[use.within ?? -1])
  let value = throughModule(resolver, first)
  const evidence = first.is === 'named' ? first.evidence : 'import'
  const targets: Targets = { definitions: [], evidence, open: value.is === 'unknown' && use.qualifier !== undefined }
  while (value.is === 'named' && targets.definitions.length < MAX_ALIASES) {
    const fitting = narrow(resolver, withInheritedOverloads(resolver, value.definitions, use), use)
    const [only] = fitting
    if (isCall(use) && fitting.length > 1) return { ...targets, tied: fitting }
    targets.definitions.push(...fitting)
    if (only && isCall(use) && isType(only)) {
      const constructors = narrow(resolver, constructorsOf(resolver, [only]), use)
      return constructors.length > 1
        ? { ...targets, tied: constructors }
        : { ...targets, definitions: [...targets.definitions, ...constructors] }
    }
    if (!only || isType(only) || (only.parameters && !only.accessor)) break
    value = throughModule(resolver, resolver.valueOf(only))
  }
  return targets
}

/** A module that is called or read stands for what it exports whole. */
function throughModule(resolver: Resolver, start: Value): Value {
  let value = start
  for (let hops = 0; value.is === 'module' && hops < MAX_ALIASES; hops++)
    value = exportedWhole(resolver, value) ?? value
  return value
}

/** Where methods overload, a call that fits none of a type's own may fit one that it inherits. */
function withInheritedOverloads(resolver: Resolver, own: Definition[], use: Use): Definition[] {
  const [method] = own
  if (method?.kind !== 'method' || own.some((each) => fits(each, use))) return own
  if (!resolver.system(resolver.fileOf(method).family).implicitSelf) return own
  const inherited = overriddenBy(resolver, method).filter((each) => fits(each, use))
  return inherited.length > 0 ? inherited.filter(({ owner }) => owner === inherited[0]?.owner) : own
}

/** Of the definitions that share a name, those that this use can mean. */
function narrow(resolver: Resolver, definitions: Definition[], use: Use): Definition[] {
  const linked = [...new Set(definitions.flatMap((each) => withBody(resolver, each)))]
  if (linked.length < 2 || use.kind === 'import') return linked
  const preferences: ((definition: Definition) => boolean)[] = [
    (each) =>
      use.kind === 'type' ? isType(each) : each.kind !== 'interface' && each.kind !== 'type' && each.kind !== 'module',
    (each) => !isCall(use) || each.parameters !== undefined || isType(each),
    (each) => !isCall(use) || fits(each, use),
  ]
  const fitting = preferences.reduce(preferring, linked)
  const { family } = resolver.fileOf(fitting[0] as Definition)
  if (family !== 'javascript' && family !== 'python') return fitting
  // Overloads here are signatures of one function, and a getter and its setter are one property.
  const real = preferring(fitting, ({ bodiless }) => !bodiless)
  return real.every(({ bodiless, accessor }) => bodiless || accessor) ? real.slice(0, 1) : real
}

function preferring(definitions: Definition[], test: (definition: Definition) => boolean): Definition[] {
  const kept = definitions.filter(test)
  return kept.length > 0 ? kept : definitions
}

function fits({ parameters, looseArity }: Definition, { argumentCount, keywords = [] }: Use): boolean {
  if (!parameters || looseArity || argumentCount === undefined) return true
  const count = argumentCount + keywords.length
  const required = parameters.filter(({ kind }) => kind === 'required').length
  return count >= required && (count <= parameters.length || parameters.some(({ kind }) => kind === 'rest'))
}

/** The function that a prototype declares, where the linker could find only one. */
function withBody(resolver: Resolver, prototype: Definition): Definition[] {
  if (!prototype.bodiless || !resolver.system(resolver.fileOf(prototype).family).links) return [prototype]
  const same = definedAnywhere(resolver.project, prototype.name).filter(
    (each) =>
      !each.bodiless &&
      each.kind !== 'macro' &&
      resolver.fileOf(each).family === 'c' &&
      (each.exported || each.path === prototype.path) &&
      each.owner === prototype.owner &&
      each.parameters?.length === prototype.parameters?.length,
  )
  const nearest = preferring(same, ({ path }) => path === prototype.path)
  return nearest.length === 1 ? nearest : [prototype]
}
