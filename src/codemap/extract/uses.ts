import type { Route, Use } from '../facts.ts'
import type { Expression } from './profile.ts'
import type { Reader } from './reader.ts'
import { extend, isKnown, isName } from './routes.ts'
import { all, first } from './select.ts'
import type { Node } from './tree.ts'

type Call = Expression & { is: 'call' | 'new' }

const MAX_QUALIFIER = 60

/** Records the use of a name that an expression makes. */
export function readUse(reader: Reader, node: Node, expression: Expression, inType: boolean): void {
  const route = (): Route => reader.routes.ofValue(node)
  const kind = inType || node.type.includes('type') ? 'type' : 'read'
  if (expression.is === 'call' || expression.is === 'new') readCall(reader, node, expression)
  else if (expression.is === 'name') record(reader, node, undefined, route, { kind })
  else if (expression.is === 'member') {
    const name = first(node, expression.name)
    if (name) record(reader, reader.nameIn(name), first(node, expression.object), route, { kind })
  }
}

/** `const { find } = repo` reads `repo.find`. */
export function readKey(reader: Reader, key: Node, routeOfValue: () => Route): void {
  const use = { name: key.text, ...reader.positionOf(key.start), qualifier: '{…}', within: reader.scope.within?.index }
  reader.later(() => reader.facts.uses.push({ ...use, kind: 'read', route: extend(routeOfValue(), key.text) }))
}

function readCall(reader: Reader, node: Node, call: Call): void {
  const written = first(node, call.callee)
  if (!written) return
  const callee = reader.nameIn(written)
  const shape = reader.profile.expressions[callee.type]
  const name = shape?.is === 'member' ? first(callee, shape.name) : callee
  if (!name || !(call.object || ['member', 'name', 'super', 'self'].includes(shape?.is ?? ''))) return
  const object = shape?.is === 'member' ? first(callee, shape.object) : first(node, call.object)
  // `super(…)` and `this(…)` run a constructor.
  const chains = shape?.is === 'super' || (shape?.is === 'self' && node.type.includes('constructor'))
  const route = (): Route => reader.routes.ofCallee(node, call) + (chains ? '.=' : '')
  record(reader, reader.nameIn(name), object, route, {
    kind: chains ? 'new' : call.is,
    ...argumentsOf(reader, node, call),
  })
}

function argumentsOf({ profile }: Reader, node: Node, call: Call): Pick<Use, 'argumentCount' | 'keywords'> {
  const passed = all(node, call.arguments)
  const keywords = passed.flatMap((each) => first(each, profile.keywords?.[each.type])?.text ?? [])
  const hidden = passed.some(({ type }) => profile.spreads?.includes(type))
  return {
    argumentCount: hidden ? undefined : passed.length - keywords.length,
    keywords: keywords.length > 0 ? keywords : undefined,
  }
}

function record(
  reader: Reader,
  name: Node,
  object: Node | undefined,
  routeOf: () => Route,
  how: Pick<Use, 'kind' | 'argumentCount' | 'keywords'>,
): void {
  if (name.settled || name.children.length > 2 || name.start === name.end) return
  name.settled = true
  const within = reader.scope.within?.index
  reader.later(() => {
    const isLocal = !object && reader.bindingOf(name.text, name)?.local
    if (isLocal && how.kind !== 'call' && how.kind !== 'new') return
    const route = routeOf()
    // A local matters only when it is another name for a definition.
    const last = route.slice(route.lastIndexOf('.') + 1)
    if (!object && !(isKnown(route) && (isName(last) || /^[@^=]/.test(last)))) return
    const qualifier = object && qualifierOf(object)
    const { line, column } = reader.positionOf(name.start)
    const { kind, argumentCount, keywords } = how
    reader.facts.uses.push({ name: name.text, kind, line, column, qualifier, within, argumentCount, keywords, route })
  })
}

/** Arguments and literals are left out: they may hold anything, a secret included. */
function qualifierOf({ source, start, end }: Node): string {
  const text = source.slice(start, Math.min(end, start + MAX_QUALIFIER))
  const [plain = ''] = /^(?:[\p{L}\p{N}_$#.:?!]|->|\(\))*/u.exec(text) ?? []
  return plain.length === end - start ? plain : `${plain}…`
}
