import type { Definition, Route } from '../facts.ts'
import type { Node } from './tree.ts'

export interface Binding {
  /** The offset from which the name has this meaning. */
  from: number
  route(): Route
  /** A variable, and not the name of a definition or import. */
  local?: boolean
  /** The first value assigned to it after its declaration. */
  assigned?(): Route
}

/** The type or object whose members a scope declares. */
export interface Owner {
  name: string
  isModule?: boolean
  route(): Route
  /** The trait that these members implement. */
  bases?(): Route[]
}

/** Local names. What a file, module or type declares is left to the resolver, which sees other files too. */
export class Scope {
  readonly kind: 'file' | 'members' | 'function' | 'block'
  readonly outer: Scope | undefined
  /** The definition that holds it. */
  within: Definition | undefined
  owner: Owner | undefined = undefined
  namespace: string | undefined
  /** The inside of an object or type that has no name: what it declares binds nothing. */
  anonymous = false
  /** For a named function's scope: its definition, and the expressions that it returns. */
  function: Definition | undefined = undefined
  readonly results: Node[] = []
  #fields: Map<string, Definition> | undefined
  #claimed: Set<string> | undefined
  #bindings: Map<string, Binding[]> | undefined

  constructor(kind: Scope['kind'], outer?: Scope) {
    this.kind = kind
    this.outer = outer
    this.within = outer?.within
    this.namespace = outer?.namespace
  }

  get isLocal(): boolean {
    return this.kind === 'function' || this.kind === 'block'
  }

  /** Those of a type's scope. */
  get fields(): Map<string, Definition> {
    this.#fields ??= new Map()
    return this.#fields
  }

  /** The nearest scope that is not a block. */
  get home(): Scope {
    return this.kind === 'block' && this.outer ? this.outer.home : this
  }

  /** The nearest scope that declares members. */
  get nearestOwner(): Scope | undefined {
    return this.owner ? this : this.outer?.nearestOwner
  }

  bind(name: string, binding: Binding): void {
    this.#bindings ??= new Map()
    const earlier = this.#bindings.get(name)
    if (earlier) earlier.push(binding)
    else this.#bindings.set(name, [binding])
  }

  declares(name: string): boolean {
    return this.#bindings?.has(name) ?? false
  }

  /** Whether this is the first claim to a member's or top-level name. */
  claim(name: string): boolean {
    this.#claimed ??= new Set()
    return this.#claimed.size < this.#claimed.add(name).size
  }

  /** What a name means at an offset. Where names are `hoisted`, a declaration further down hides outer ones too. */
  find(name: string, at: number, hoisted: boolean): Binding | undefined {
    const own = this.#bindings?.get(name)
    const binding = own && (latest(own, at) ?? (hoisted ? own[0] : undefined))
    return binding ?? this.outer?.find(name, at, hoisted)
  }
}

// By halving: generated code may assign one name many thousand times.
function latest(bindings: Binding[], at: number): Binding | undefined {
  return bindings[countUpTo(bindings, ({ from }) => from <= at) - 1]
}

/** How many items of a sorted list come before the first that fails the test. */
export function countUpTo<Item>(items: Item[], test: (item: Item) => boolean): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >> 1
    if (test(items[middle] as Item)) low = middle + 1
    else high = middle
  }
  return low
}
