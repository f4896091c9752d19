// Applies a profile's declaration rules: each name becomes a definition, or a local that later names are looked up in.
import { type Definition, type DefinitionKind, isType, type Route } from '../facts.ts'
import { constructorName } from '../languages.ts'
import { define } from './define.ts'
import type { Rule } from './profile.ts'
import type { Reader } from './reader.ts'
import { extend, firstKnown, isKnown, UNKNOWN } from './routes.ts'
import { type Owner, Scope } from './scope.ts'
import { all, first } from './select.ts'
import type { Node } from './tree.ts'
import { readKey } from './uses.ts'

const VALUES = new Set(['variable', 'constant', 'field', 'local'])

/** Declares what a node declares, and returns the scope for its children if they need their own. */
export function declare(reader: Reader, node: Node, rules: Rule | Rule[]): Scope | undefined {
  for (const rule of [rules].flat()) {
    const names = !rule.when || rule.when(node) ? all(node, rule.name) : []
    if (names.length === 0) continue
    if (rule.kind === 'members') return membersScope(reader, node, rule)
    const values = all(node, rule.value)
    const scopes = names.map((name, at) => declareName(reader, node, rule, name, values[at]))
    return scopes[0]
  }
  return undefined
}

/** Calls `bind` for each name in a pattern, with the route to the part of the value that it takes. */
export function destructure(
  reader: Reader,
  pattern: Node,
  route: () => Route,
  bind: (name: Node, route: () => Route) => void,
): void {
  const rule = reader.profile.patterns?.[pattern.type]
  if (!rule) {
    if (pattern.children.length === 0) bind(pattern, route)
    return
  }
  const key = first(pattern, rule.key)
  if (key?.type.includes('identifier')) readKey(reader, key, route)
  for (const [at, inner] of all(pattern, rule.inner).entries()) {
    const step = rule.takes === 'positions' ? `[${at}]` : key?.text
    const isLost = rule.takes === 'unknown' || (key && !key.type.includes('identifier'))
    const part = isLost ? () => UNKNOWN : step ? () => extend(route(), step) : route
    if (inner === pattern) bind(inner, part)
    else destructure(reader, inner, part, bind)
  }
}

export function bindLocal(scope: Scope, name: Node, from: number, route: () => Route): void {
  name.settled = true
  let known: Route | undefined
  const once = (): Route => {
    if (known !== undefined) return known
    known = UNKNOWN
    known = route()
    return known
  }
  scope.bind(name.text, { from, route: once, local: true })
}

/** What a declaration holds: by its type if that says anything, or else by its value. */
export function heldBy({ routes }: Reader, place: Node, type?: Node, value?: Node, via?: Route): Route {
  const declared = routes.ofType(type, place)
  if (isKnown(declared) || /^:?\s*(?:any|Any)$/.test(type?.text ?? '')) return declared
  return via ? extend(routes.ofValue(value), via) : routes.ofValue(value)
}

function declareName(reader: Reader, node: Node, rule: Rule, name: Node, value?: Node): Scope | undefined {
  const { profile, scope } = reader
  const inner = value && reader.nameIn(value)
  const callable = [node, inner].find((each) => each && profile.functions[each.type])
  const holdsMembers = inner && profile.objects?.[inner.type]
  const isValue = VALUES.has(rule.kind)
  if (rule.assigns && !callable && !holdsMembers && reassign(reader, node, name, value)) return undefined
  const simple = (name.children.length === 0 || node === callable) && rule.kind !== 'local' && !rule.via
  if (isValue && !(simple && (callable || !scope.isLocal || (holdsMembers && hasFunctions(reader, inner))))) {
    declareValues(reader, node, rule, name, value)
    return undefined
  }
  const ownerNode = first(node, rule.owner)
  const owner = ownerNode ? ownerAt(reader, ownerNode) : scope.owner
  const kind = kindOf(reader, rule, name.text, owner, callable, holdsMembers)
  const body = callable ? first(callable, profile.functions[callable.type]?.body ?? 'body') : (value ?? bodyOf(node))
  const title = kind === 'test' && name.children.length > 0 ? name.text.slice(1, -1) : undefined
  scope.claim(name.text)
  const definition = define(reader, { node, nameNode: name, name: title, kind, body, owner: owner?.name })
  if (scope.isLocal && !owner && !scope.anonymous)
    scope.bind(definition.name, { from: 0, route: () => reader.routeTo(definition) })
  if (kind === 'field') scope.fields.set(definition.name, definition)
  if (inner && (callable || holdsMembers)) Object.assign(inner, { claimed: true, route: reader.routeTo(definition) })
  if (callable) reader.functions.set(callable, { definition, owner })
  reader.later(() => {
    const bases = inner && holdsMembers ? all(inner, holdsMembers.bases) : all(node, rule.bases)
    const routes = [...bases.map((base) => reader.routes.ofType(base, node)), ...(owner?.bases?.() ?? [])]
    if (routes.length > 0) definition.bases = routes
    if (isValue && !callable && !isType(definition))
      setValue(definition, heldBy(reader, node, first(node, rule.type), holdsMembers ? undefined : value))
  })
  const hasMembers = !holdsMembers && (isType(definition) || kind === 'module')
  const own = new Scope(hasMembers ? 'members' : 'block', scope)
  own.within = definition
  if (hasMembers) own.owner = ownerOf(reader, definition)
  else if (inner && holdsMembers) reader.objects.set(inner, ownerOf(reader, definition))
  return own
}

function declareValues(reader: Reader, node: Node, rule: Rule, pattern: Node, value?: Node): void {
  const type = first(node, rule.type)
  const { scope } = reader
  if (scope.anonymous) return
  const from = Math.max(value?.end ?? 0, pattern.end)
  destructure(
    reader,
    pattern,
    () => heldBy(reader, node, type, value, rule.via),
    (name, route) => {
      if (scope.isLocal || rule.kind === 'local') return bindLocal(scope, name, from, route)
      const kind = kindOf(reader, rule, name.text, scope.owner)
      scope.claim(name.text)
      const definition = define(reader, { node, nameNode: name, kind, body: value, owner: scope.owner?.name })
      reader.later(() => setValue(definition, route()))
    },
  )
}

/** A second assignment declares nothing at the top level or in a type. */
function reassign(reader: Reader, node: Node, name: Node, value?: Node): boolean {
  const { scope } = reader
  if (!scope.isLocal) return name.children.length === 0 && !scope.claim(name.text)
  // `x = None` says less about x than what it held before.
  const isBlank = value && reader.profile.expressions[value.type]?.is === 'literal'
  return Boolean(isBlank && scope.declares(name.text) && !node.child('type'))
}

/** Declares a field that a method sets on its object, unless its type has declared it. */
export function assignField(reader: Reader, node: Node, name: Node, type?: Node, value?: Node): void {
  const home = reader.scope.nearestOwner
  if (!home?.owner || !home.within) return
  const owner = home.owner.name
  // After the walk, since a declaration may stand below the method.
  reader.later(() => {
    const route = heldBy(reader, node, type, value)
    if (home.claim(name.text)) {
      home.fields.set(
        name.text,
        define(reader, { node, nameNode: name, kind: 'field', body: value, owner, scope: home, inline: true }),
      )
    }
    const field = home.fields.get(name.text)
    if (field) reader.later(() => setValue(field, firstKnown([field.value ?? UNKNOWN, route])))
  })
}

export function setValue(definition: Definition, route: Route): void {
  if (isKnown(route)) definition.value = route
}

export const ownerOf = (reader: Reader, definition: Definition): Owner => ({
  name: definition.name,
  isModule: definition.kind === 'module',
  route: () => `${reader.routeTo(definition)}.#`,
})

/** The owner that a type's text names: `*Stack[T]`, `a::Queue<T>`. */
function ownerAt(reader: Reader, type: Node): Owner {
  const name = /([\p{L}\p{N}_$]+)\s*(?:[<[].*)?$/su.exec(type.text.slice(0, 200))?.[1] ?? ''
  return { name, route: () => reader.routes.ofType(type) }
}

function membersScope(reader: Reader, node: Node, rule: Rule): Scope {
  const scope = new Scope('members', reader.scope)
  const bases = (): Route[] => all(node, rule.bases).map((base) => reader.routes.ofType(base))
  scope.owner = { ...ownerAt(reader, first(node, rule.name) as Node), bases }
  const { name } = scope.owner
  reader.later(() => {
    const type = rule.bases && reader.facts.definitions.find((each) => each.name === name && isType(each))
    if (type && bases().length > 0) type.bases = [...(type.bases ?? []), ...bases()]
  })
  return scope
}

function kindOf(
  { profile: { family } }: Reader,
  rule: Rule,
  name: string,
  owner?: Owner,
  callable?: Node,
  object?: { kind?: DefinitionKind },
): DefinitionKind {
  const kind = rule.kind as DefinitionKind
  const isMember = owner !== undefined && !owner.isModule
  if (callable && (kind === 'function' || VALUES.has(kind))) {
    if (!isMember) return 'function'
    return name === constructorName(family, owner.name) ? 'constructor' : 'method'
  }
  if (object?.kind) return object.kind
  if (kind !== 'variable') return kind
  if (/^[A-Z][A-Z\d_]+$/.test(name)) return 'constant'
  return isMember ? 'field' : 'variable'
}

const bodyOf = (node: Node): Node | undefined =>
  node.child('body') ?? [node, ...node.parts].flatMap(({ children }) => children).find(({ type }) => type === '{')

const hasFunctions = ({ profile }: Reader, object: Node): boolean =>
  object.has('class_body') ||
  object.parts.some((part) => [part, ...part.parts].some(({ type }) => profile.functions[type]))
