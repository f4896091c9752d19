// Which writes can reach a use of a variable. It follows blocks and order within a function, and nothing across calls.
import type { Node } from '../extract/tree.ts'
import {
  bare,
  callOf,
  DECLARATIONS,
  descendants,
  isFunction,
  isName,
  LOOPS,
  memberOf,
  PROPERTIES,
  type Site,
  scopeOf,
  sidesOf,
} from './shapes.ts'

export interface Write {
  /** The assignment, or the call that fills a buffer. */
  node: Node
  scope: Node
  value?: Node
  call?: Site
  /** `part`: the variable is one element or field of the value. */
  how: 'set' | 'append' | 'part'
}

export interface Reaching {
  /** In source order. */
  writes: Write[]
  /** The parameter that it may still be. */
  parameter?: Node
}

const APPENDS_TO_RECEIVER = /^(?:append|Append(?:Line|Format)?|push|push_str|extend|add|Add|WriteString)$/
const FILLS_ARGUMENT = /^(?:v?sn?printf|str[nl]?cpy|(str[nl]?cat|Fprintf)|fgets|gets|(recv|read))$/
const BRANCHES =
  /block|body|binary_|ternary_|conditional_|compound_statement|^(?:if|else|for|while|switch|case|match|expression_case|catch|except)|_clause$|^program$|^module$/

export class Variables {
  readonly #writes = new Map<string, Write[]>()

  constructor(nodes: Node[]) {
    for (const node of nodes) {
      const call = callOf(node)
      if (call) this.#noteCall(call)
      else if (!PROPERTIES.has(node.type)) this.#noteAssignment(node)
    }
    // The calls of a chain are met from the last to the first.
    for (const writes of this.#writes.values()) writes.sort((a, b) => endOf(a) - endOf(b))
  }

  isWritten(name: string): boolean {
    return this.#writes.has(name)
  }

  reaching(name: string, use: Node): Reaching {
    const all = this.#writes.get(name) ?? []
    const own = scopeOf(use)
    const writes: Write[] = []
    for (let at = all.findLastIndex((each) => precedes(each, use)); at >= 0; at--) {
      const write = all[at] as Write
      if (write.scope !== own) continue
      writes.unshift(write)
      if (write.how !== 'append' && alwaysRuns(write.node, use)) return { writes }
    }
    for (let scope = own; ; scope = scopeOf(scope)) {
      const parameter = parameterOf(scope, name)
      const declares = (write: Write): boolean => write.scope === scope && DECLARATIONS.has(write.node.type)
      if (scope === own ? parameter || writes.some(declares) : parameter || all.some(declares)) {
        // A variable of an outer scope may have been written by any function that sees it.
        const declaring = new Set(all.filter(({ node }) => DECLARATIONS.has(node.type)).map((write) => write.scope))
        const sees = (write: Write): boolean =>
          write.scope === scope || (!declaring.has(write.scope) && holds(scope, write.node))
        return {
          parameter,
          writes: scope === own ? writes : [...all.filter((write) => write.scope !== own && sees(write)), ...writes],
        }
      }
      if (!scope.parent) return { writes }
    }
  }

  #add(target: Node, write: Omit<Write, 'scope'>): void {
    const writes = this.#writes.get(target.text) ?? []
    writes.push({ ...write, scope: scopeOf(write.node) })
    this.#writes.set(target.text, writes)
  }

  #noteAssignment(node: Node): void {
    const { target, value } = sidesOf(node) ?? {}
    if (!target) return
    const [targets, values] = [target, value].map((side) =>
      side?.type === 'expression_list' ? side.parts : side ? [side] : [],
    )
    for (const [at, each] of (targets as Node[]).entries()) {
      const declared = /declarator$/.test(each.type) ? (descendants(each).find(isName) ?? each) : each
      const write = { node, value: values?.[at] ?? value }
      if (isName(declared) || memberOf(declared)) {
        this.#add(declared, { ...write, how: LOOPS.has(node.type) ? 'part' : node.has('+=') ? 'append' : 'set' })
      } else if (/pattern/.test(each.type)) {
        for (const part of descendants(each))
          if (/identifier(?:_pattern)?$/.test(part.type)) this.#add(part, { ...write, how: 'part' })
      } else if (/subscript|index|element_access/.test(each.type) && each.parts[0]) {
        this.#add(each.parts[0], { ...write, how: 'append' })
      }
    }
  }

  #noteCall(call: Site): void {
    const { node, name, receiver, args } = call
    const [fills, appends, second] = FILLS_ARGUMENT.exec(name) ?? []
    const buffer = fills && (!receiver || name === 'Fprintf') ? args[second ? 1 : 0] : undefined
    if (buffer) {
      const target = buffer.type === 'unary_expression' ? (buffer.parts[0] as Node) : buffer
      this.#add(target, { node, call, how: appends ? 'append' : 'set' })
    } else if (receiver && APPENDS_TO_RECEIVER.test(name)) {
      let builder = receiver
      for (let inner = callOf(builder); inner?.receiver; inner = callOf(builder)) builder = inner.receiver
      this.#add(builder, { node, call, how: 'append' })
    }
  }
}

const holds = (outer: Node, inner: Node): boolean => outer.start <= inner.start && inner.end <= outer.end

const endOf = ({ node, value }: Write): number => (value ?? node).end

const precedes = (write: Write, use: Node): boolean => endOf(write) <= use.start

function alwaysRuns(write: Node, use: Node): boolean {
  let branch = LOOPS.has(write.type) && holds(write, use) ? write : write.parent
  while (branch?.parent && !BRANCHES.test(branch.type) && !isFunction(branch)) branch = branch.parent
  return branch !== undefined && holds(branch, use)
}

function parameterOf(scope: Node, name: string): Node | undefined {
  if (!isFunction(scope)) return undefined
  let head: Node | undefined = scope
  while (head && !head.child('parameters') && !head.child('parameter')) head = head.child('declarator')
  const list = head?.child('parameters') ?? head?.child('parameter')
  const parameters = list && isName(list) ? [list] : (list?.parts ?? [])
  const declares = (parameter: Node): boolean =>
    descendants(parameter).some(
      (part) =>
        /identifier(?:_pattern)?$|implicit_parameter/.test(part.type) && part.field !== 'value' && part.text === name,
    )
  return parameters.map(bare).find(declares)
}
