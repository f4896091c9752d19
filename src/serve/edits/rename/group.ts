// The definitions that must keep one name between them.
import type { CodeMap } from '../../../codemap/code-map.ts'
import { type Definition, isType } from '../../../codemap/facts.ts'
import { CcgError } from '../../../errors.ts'

export interface Group {
  name: string
  target: Definition
  definitions: Definition[]
  has(definition: Definition | undefined): boolean
  /** It is reached through a value, whose type the map may not know. */
  isMember: boolean
}

/** The target with its overloads, accessors, prototypes and constructors, and all that it overrides or is overridden by. */
export function groupOf(map: CodeMap, target: Definition): Group {
  const { name, kind, qualifiedName } = target
  if (kind === 'test') throw new CcgError('usage', 'A test has a title, not a name.', 'Use edit_text.')
  if (kind === 'constructor') throw new CcgError('usage', 'A constructor cannot be renamed.', 'Rename its class.')
  const namesakes = map.definitions(name)
  const bases = new Map(namesakes.map((each) => [each, each.owner ? map.overridden(each) : []]))
  const definitions = new Set([target])
  for (const member of definitions) {
    const belongs = (other: Definition): boolean =>
      isSameEntity(map, member, other) || !!bases.get(member)?.includes(other) || !!bases.get(other)?.includes(member)
    for (const other of namesakes) if (!definitions.has(other) && belongs(other)) definitions.add(other)
  }
  const members = [...definitions]
  const isSpecial = map.file(target.path)?.family === 'python' && kind === 'method' && /^__\w+__$/.test(name)
  if (members.some((each) => isMarkedOverride(each) && bases.get(each)?.length === 0) || isSpecial) {
    throw new CcgError('blocked', `${qualifiedName} overrides something that is not in this repository.`)
  }
  const ids = new Set(members.map(({ id }) => id))
  const holder = map.file(target.path)?.definitions[target.parent ?? -1]
  return {
    name,
    target,
    definitions: members,
    has: (definition) => ids.has(definition?.id ?? ''),
    isMember: target.owner !== undefined && holder?.kind !== 'module' && !isCommonJsExport(map, target),
  }
}

/** The types that declare the member. */
export function ownersOf(map: CodeMap, member: Definition): Definition[] {
  const holder = map.file(member.path)?.definitions[member.parent ?? -1]
  if (holder && holder.name === member.owner) return [holder]
  const types = map.definitions(member.owner ?? '').filter(isType)
  const near = types.filter(({ path }) => path === member.path)
  return near.length > 0 ? near : types
}

function isSameEntity(map: CodeMap, one: Definition, other: Definition): boolean {
  if (other.kind === 'constructor') return isType(one) && ownersOf(map, other).includes(one)
  if (one.path === other.path && one.parent === other.parent && one.owner === other.owner) return true
  if (passesOn(map, one, other) || passesOn(map, other, one)) return true
  const family = map.file(one.path)?.family
  if (family !== map.file(other.path)?.family || one.qualifiedName !== other.qualifiedName) return false
  if (one.namespace !== other.namespace) return false
  if (family === 'c') return Boolean(one.bodiless || other.bodiless) && one.exported && other.exported
  return family === 'csharp' && [one, other].every(({ signature }) => /\bpartial\b/.test(signature))
}

/** `module.exports = { name }` is an export of that name, as `export { name }` is. */
const passesOn = (map: CodeMap, field: Definition, original: Definition): boolean =>
  isCommonJsExport(map, field) &&
  map
    .edgesFrom(field.path)
    .some(
      ({ use, to }) =>
        to === original && use.name === field.name && field.value?.endsWith(use.route) && use.line === field.line,
    )

const isCommonJsExport = (map: CodeMap, { owner, path }: Definition): boolean =>
  owner === 'exports' && map.file(path)?.commonJs === true

const isMarkedOverride = ({ signature, name, decorators = [] }: Definition): boolean =>
  decorators.some((each) => /^(?:typing\.)?override$/i.test(each)) ||
  /\boverride\b/.test(signature.slice(0, signature.indexOf(name)))
