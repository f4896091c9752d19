// What a name stands for, so that `run` is known for `child_process.exec` and `pattern.exec` is not.
import type { Node } from '../extract/tree.ts'
import { dotted, HERE, type Imports, importsAmong } from './imports.ts'
import { bare, callOf, isFunction, isName, memberOf, type Site } from './shapes.ts'
import type { Variables } from './variables.ts'

const MOST_STEPS = 12

export class Names {
  readonly #imports: Imports
  readonly #defined: Set<string>
  readonly #variables: Variables

  constructor(nodes: Node[], variables: Variables) {
    this.#imports = importsAmong(nodes)
    const functions = nodes.filter(
      (node) => isFunction(node) && !/method/.test(node.type) && node.parent?.parent?.type !== 'class_definition',
    )
    this.#defined = new Set(
      functions.flatMap((node) => (node.child('name') ?? node.child('declarator')?.child('declarator'))?.text ?? []),
    )
    this.#variables = variables
  }

  /** Whether a bare name may stand for another. */
  isAlias(name: string): boolean {
    return this.#imports.names.has(name) || this.#variables.isWritten(name)
  }

  /** The dotted names that a site may have. A call in one is written `()`. */
  of(site: Site): string[] {
    if (site.receiver) return [`${this.#resolve(site.receiver, 0)}.${site.name}`]
    if (site.is === 'set') return [site.name]
    const name = this.#resolve(site.target, 0)
    return name.includes('.') ? [name] : [name, ...this.#imports.wildcards.map((module) => `${module}.${name}`)]
  }

  #resolve(written: Node, steps: number): string {
    const node = bare(written)
    if (steps > MOST_STEPS) return HERE
    const member = memberOf(node)
    if (member) return this.#variable(node, steps) ?? `${this.#resolve(member.object, steps + 1)}.${member.name}`
    const call = callOf(node)
    if (call) {
      const [first] = call.args
      if (first && /^(?:require|import|__import__)$/.test(call.name)) return dotted(first.text.slice(1, -1))
      if (first && call.name === 'promisify') return this.#resolve(first, steps + 1)
      return `${call.receiver ? `${this.#resolve(call.receiver, steps + 1)}.${call.name}` : this.#resolve(call.target, steps + 1)}()`
    }
    if (!isName(node)) return HERE
    const own = this.#defined.has(node.text) ? `${HERE}.${node.text}` : node.text
    return this.#variable(node, steps) ?? this.#imports.names.get(node.text) ?? own
  }

  #variable(node: Node, steps: number): string | undefined {
    const { writes, parameter } = this.#variables.reaching(node.text, node)
    const last = writes.findLast(({ how, value }) => value && how !== 'append')
    if (parameter) return `${HERE}.${node.text}`
    if (!last?.value) return undefined
    const value = this.#resolve(last.value, steps + 1)
    if (last.how === 'part') return this.#imports.names.get(node.text) ?? `${value}.${node.text}`
    return value === HERE ? `${HERE}.${node.text}` : value
  }
}
