import type { Evidence } from '../code-map.ts'
import { type Definition, isType } from '../facts.ts'
import { constructorName } from '../languages.ts'
import type { Resolver } from './resolver.ts'
import { declaredIn, lookUp, throughWildcards } from './scopes.ts'
import { definedAnywhere, isDetached, scopeKey, tablesOf } from './tables.ts'
import { named, stepIntoCollection, type Value, withEvidence } from './value.ts'

/** A member of a type, an object or an inline module, or else of what it extends. */
export function memberOf(
  resolver: Resolver,
  holders: Definition[],
  name: string,
  evidence: Evidence,
): Value | undefined {
  for (const holder of holders) {
    const member = resolver.remember(
      holder,
      `member ${name}`,
      () => ownMember(resolver, holder, name) ?? inherited(resolver, holder, name),
    )
    if (member?.is === 'named') return member.evidence === 'inherited' ? member : withEvidence(member, evidence)
    if (member && holder === holders.at(-1)) return member
  }
  return undefined
}

export function basesOf(resolver: Resolver, type: Definition): Value[] {
  const file = resolver.fileOf(type)
  return (type.bases ?? []).flatMap(
    (route) =>
      resolver.remember(type, `base ${route}`, () =>
        resolver.follow(route, file, file.definitions[type.parent ?? -1]),
      ) ?? [],
  )
}

/** What runs when one of these types is made. */
export function constructorsOf(resolver: Resolver, types: Definition[]): Definition[] {
  const [type] = types
  if (!type) return []
  const member = memberOf(
    resolver,
    types,
    constructorName(resolver.fileOf(type).family, type.name) ?? '',
    'receiver-type',
  )
  return member?.is === 'named' ? member.definitions.filter(({ kind }) => kind === 'constructor') : []
}

/** The type that a method belongs to. */
export function ownersOf(resolver: Resolver, member: Definition): Definition[] {
  const file = resolver.fileOf(member)
  const outer = file.definitions[member.parent ?? -1]
  if (!isDetached(member, file)) return outer && member.owner ? [outer] : []
  const owner = lookUp(resolver, member.owner ?? '', file, outer, true)
  return owner?.is === 'named' ? owner.definitions : []
}

function ownMember(resolver: Resolver, holder: Definition, name: string): Value | undefined {
  const file = resolver.fileOf(holder)
  if (holder.kind === 'module')
    return declaredIn(resolver, name, file, holder.index) ?? throughWildcards(resolver, name, file, holder.index, true)
  const inside = tablesOf(file).declared.get(scopeKey(holder.index, name)) ?? []
  const { detached, surroundings } = resolver.system(file.family)
  if (inside.length > 0 && !isPartial(holder)) return named(inside, 'same-file')
  const others =
    !detached || !isType(holder) || (file.family === 'csharp' && !isPartial(holder))
      ? []
      : detached === 'anywhere'
        ? resolver.project.defining(name)
        : (surroundings?.(file)[0]?.files ?? [])
  const apart = definedAnywhere(resolver.project, name, [...new Set([file.path, ...others])]).filter(
    (each) => each.owner === holder.name && !inside.includes(each) && belongsTo(resolver, each, holder),
  )
  return (
    named([...inside, ...apart], 'same-file') ??
    (file.family === 'zig' ? declaredIn(resolver, name, file, holder.index) : undefined)
  )
}

/** C# may declare one class in several files. */
const isPartial = ({ signature }: Definition): boolean => /\bpartial\b/.test(signature)

function belongsTo(resolver: Resolver, member: Definition, type: Definition): boolean {
  const isPart = (other: Definition): boolean =>
    isPartial(type) && other.namespace === type.namespace && other.qualifiedName === type.qualifiedName
  return ownersOf(resolver, member).some((owner) => owner === type || isPart(owner))
}

function inherited(resolver: Resolver, type: Definition, name: string): Value | undefined {
  let outside: Value | undefined
  for (const base of basesOf(resolver, type)) {
    if (base.is === 'list' || base.is === 'map') return stepIntoCollection(base, name)
    const member = base.is === 'instance' ? memberOf(resolver, base.of, name, 'inherited') : undefined
    if (member?.is === 'named') return member
    outside ??= member ?? (base.is === 'external' ? base : undefined)
  }
  return outside
}
