import type { Definition, Parameter, Route } from '../facts.ts'
import { bindLocal, destructure, heldBy, setValue } from './declare.ts'
import type { FunctionRule } from './profile.ts'
import type { Reader } from './reader.ts'
import { extend, firstKnown, isKnown, UNKNOWN } from './routes.ts'
import { Scope } from './scope.ts'
import { all, first } from './select.ts'
import type { Node } from './tree.ts'

const TAKES_ELEMENTS =
  /^(?:forEach|map|flatMap|filter|find|findLast|findIndex|some|every|sort|toSorted|for_each|any|all|Select|Where|Any|All|First)$/

/** Opens a function's scope with its parameters bound, and completes its definition if it has one. */
export function enterFunction(reader: Reader, node: Node, rule: FunctionRule): Scope {
  const { profile } = reader
  const { definition, owner } = reader.functions.get(node) ?? {}
  const scope = new Scope('function', reader.scope)
  const isMember = owner !== undefined && !owner.isModule
  if (profile.self && (isMember || !rule.closure)) {
    const self = isMember
      ? owner.route
      : () => (definition?.kind === 'function' ? `${reader.routeTo(definition)}.#` : UNKNOWN)
    scope.bind(profile.self, { from: 0, route: self, local: true })
  }
  const parameters = readParameters(
    reader,
    node,
    rule,
    scope,
    isMember ? profile.receiver?.(node, owner, definition) : undefined,
  )
  if (definition) complete(reader, Object.assign(definition, { parameters }), node, rule, scope)
  return scope
}

function complete(reader: Reader, definition: Definition, node: Node, rule: FunctionRule, scope: Scope): void {
  const body = first(node, rule.body ?? 'body')
  const decorators = definition.decorators?.join(' ') ?? ''
  if ((!body && definition.kind !== 'macro') || /\boverload\b/.test(decorators)) definition.bodiless = true
  if (node.has('get') || node.has('set') || /property\b|\.setter\b/.test(decorators)) {
    definition.accessor = true
    definition.looseArity = true
  }
  scope.function = definition
  if (body && reader.profile.expressions[body.type]) scope.results.push(body)
  reader.later(() => {
    const result = first(node, rule.result)
    const returned = result ? [reader.routes.ofType(result)] : scope.results.map((each) => reader.routes.ofValue(each))
    setValue(definition, firstKnown(returned))
  })
}

function readParameters(reader: Reader, node: Node, rule: FunctionRule, scope: Scope, self?: () => Route): Parameter[] {
  const parameters: Parameter[] = []
  let keywordOnly: true | undefined
  for (const [at, parameter] of all(node, rule.parameters).entries()) {
    const row = reader.profile.parameters[parameter.type]
    if (!row) continue
    const [type, value] = [first(parameter, row.type), first(parameter, row.value)]
    const written = typeof row.kind === 'function' ? row.kind(parameter) : row.kind
    const receiver = at === 0 ? self : undefined
    const kind = receiver && !written ? 'receiver' : (written ?? (value ? 'optional' : 'required'))
    const route = (): Route => {
      if (kind === 'receiver' && receiver) return receiver()
      const held = heldBy(reader, parameter, type, value)
      if (kind === 'rest' || kind === 'keywords') return held.endsWith('*') ? held : extend(held, '*')
      return isKnown(held) || type || at > 0 ? held : passedTo(reader, node)
    }
    const names = all(parameter, row.name)
    for (const name of names) destructure(reader, name, route, (each, part) => bindLocal(scope, each, 0, part))
    if (kind === 'none') keywordOnly ||= parameter.text === '*' || undefined
    if (kind === 'none' || kind === 'receiver') continue
    for (const name of names.length > 0 ? names.map(nameOf) : ['']) {
      parameters.push({ name, kind, keywordOnly: kind === 'keywords' ? undefined : keywordOnly })
    }
    if (kind === 'rest' && reader.profile.family === 'python') keywordOnly = true
  }
  return parameters
}

// A pattern may hold default values, which have no place in a name.
const nameOf = ({ text }: Node): string => /^[*.&]*([\p{L}\p{N}_$]+)$/u.exec(text)?.[1] ?? '{…}'

/** What a callback's first parameter holds in `items.map(callback)` and `promise.then(callback)`. */
function passedTo(reader: Reader, callback: Node): Route {
  const call = [callback.parent?.parent, callback.parent?.parent?.parent].find(
    (outer) => outer && reader.profile.expressions[outer.type]?.is === 'call',
  )
  const expression = call && reader.profile.expressions[call.type]
  if (!call || expression?.is !== 'call') return UNKNOWN
  const [, receiver, method = ''] = /^(.*)\.(\w+)$/.exec(reader.routes.ofCallee(call, expression)) ?? []
  if (!receiver) return UNKNOWN
  if (method === 'then' && first(call, expression.arguments) === callback) return receiver
  return TAKES_ELEMENTS.test(method) ? extend(receiver, '[]') : UNKNOWN
}
