// Turns expressions and types into routes, with each local name replaced by what it holds.
import type { Route } from '../facts.ts'
import type { Expression } from './profile.ts'
import type { Reader } from './reader.ts'
import { all, first } from './select.ts'
import type { Node } from './tree.ts'
import { readType, type WrittenType } from './type-text.ts'

export const UNKNOWN: Route = '?'
/** The head of a route to a string, a number or another value of the language's own. */
const BUILT_IN: Route = '!'

const MAX_LENGTH = 600
const MAX_DEPTH = 150

export class Routes {
  readonly #reader: Reader
  readonly #types = new Map<string, WrittenType | undefined>()
  #depth = 0

  constructor(reader: Reader) {
    this.#reader = reader
  }

  ofValue(node: Node | undefined): Route {
    if (!node || this.#depth > MAX_DEPTH) return UNKNOWN
    if (node.route !== undefined) return node.route
    const expression = this.#reader.profile.expressions[node.type]
    // Until it is known, so that a value defined by itself ends.
    node.route = UNKNOWN
    this.#depth++
    const route = expression ? this.#follow(node, expression) : UNKNOWN
    this.#depth--
    node.route = route.length > MAX_LENGTH ? UNKNOWN : route
    return node.route
  }

  /** The route to a value of the type written at `node`. Names in it are looked up from `place`. */
  ofType(node: Node | undefined, place: Node | undefined = node): Route {
    if (!node || !place || this.#depth > MAX_DEPTH) return UNKNOWN
    const { text } = node
    if (!this.#types.has(text)) this.#types.set(text, readType(text))
    const type = this.#types.get(text)
    if (!type || /^(?:var|auto|any|unknown|Any|dynamic|anytype)$/.test(type.path[0] ?? '')) return UNKNOWN
    const [head = '', ...members] = type.path
    this.#depth++
    const start = type.module
      ? [this.#reader.importType(type.module, node), ...type.path]
      : [this.ofName(head, place), ...members]
    this.#depth--
    return start[0] === UNKNOWN ? UNKNOWN : start.join('.') + type.steps
  }

  ofName(name: string, place: Node): Route {
    const binding = this.#reader.bindingOf(name, place)
    const declared = binding?.route() ?? name
    return binding?.assigned && !leadsSomewhere(declared) ? binding.assigned() : declared
  }

  /** The route to what a call calls. */
  ofCallee(node: Node, call: Expression & { is: 'call' | 'new' }): Route {
    const callee = first(node, call.callee)
    if (!callee || !call.object) return this.ofValue(callee)
    const object = first(node, call.object)
    return object ? extend(this.ofValue(object), callee.text) : callee.text
  }

  #follow(node: Node, expression: Expression): Route {
    switch (expression.is) {
      case 'literal':
        return BUILT_IN
      case 'name':
        return this.ofName(node.text, node)
      case 'self':
        return this.#reader.bindingOf(node.text, node)?.route() ?? UNKNOWN
      case 'super':
        return this.ofSuper(node)
      case 'member': {
        const name = first(node, expression.name)
        const object = first(node, expression.object)
        return name ? extend(this.ofValue(object), this.#reader.nameIn(name).text) : UNKNOWN
      }
      case 'call':
        return extend(this.ofCallee(node, expression), '()')
      case 'new': {
        const type = this.ofType(first(node, expression.callee))
        return type === UNKNOWN ? extend(this.ofCallee(node, expression), '#') : type
      }
      case 'typed': {
        const type = first(node, expression.of)
        return type ? this.ofType(type, node) : this.ofValue(node.parts[0])
      }
      case 'element':
        return extend(this.ofValue(first(node, expression.of)), '[]')
      case 'list':
        return extend(this.ofValue(first(node, expression.of)), '*')
      case 'same':
        return firstKnown(all(node, expression.of).map((inner) => this.ofValue(inner)))
    }
  }

  ofSuper(place: Node): Route {
    return extend(this.#reader.scopeOf(place)?.nearestOwner?.owner?.route() ?? UNKNOWN, '<')
  }
}

/** A route and one step more. Past an unknown value only the last name is kept, to list candidates by. */
export function extend(route: Route, step: string): Route {
  if (!route.startsWith(UNKNOWN)) return `${route}.${step}`
  return isName(step) ? `${UNKNOWN}.${step}` : UNKNOWN
}

export const isName = (step: string): boolean => /^(?:#?[\p{L}_$]|~\w)/u.test(step)

export const isKnown = (route: Route): boolean => !route.startsWith(UNKNOWN)

const leadsSomewhere = (route: Route): boolean => isKnown(route) && !route.startsWith(BUILT_IN)

/** The first route that may lead into the repository, or else the first. */
export const firstKnown = (routes: Route[]): Route => routes.find(leadsSomewhere) ?? routes[0] ?? UNKNOWN
