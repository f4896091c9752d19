// One pass over a file's syntax, steered by its language's profile.
import { bindLocal, declare } from './declare.ts'
import { enterFunction } from './functions.ts'
import type { Profile } from './profile.ts'
import type { Reader } from './reader.ts'
import { Scope } from './scope.ts'
import { all, first } from './select.ts'
import type { Node } from './tree.ts'
import { readUse } from './uses.ts'

const TYPE_FIELDS = new Set(['type', 'return_type', 'returns', 'result'])
const SHORT_CIRCUITS = new Set(['&&', '||', '??', 'and', 'or', 'orelse'])

type Control = 'branch' | 'arm' | 'loop'

/** What surrounds a node inside its definition. */
interface Depth {
  nesting: number
  loops: number
  inType: boolean
}

const SURFACE: Depth = { nesting: 0, loops: 0, inType: false }

export function walk(reader: Reader, root: Node): void {
  const { profile } = reader
  const controls = controlsOf(profile)
  const blocks = new Set(profile.blocks)
  const visit = (node: Node, outerDepth: Depth): void => {
    const outer = reader.scope
    if (blocks.has(node.type)) reader.scope = new Scope('block', outer)
    node.scope = reader.scope
    if (profile.hooks?.[node.type]?.(node, reader) !== true) {
      open(reader, node)
      let depth = reader.scope.within === outer.within ? outerDepth : SURFACE
      if (!depth.inType && node.field && TYPE_FIELDS.has(node.field)) depth = { ...depth, inType: true }
      const control = controls.get(node.type)
      if (control) depth = count(reader, node, control, depth)
      const expression = profile.expressions[node.type]
      if (expression) readUse(reader, node, expression, depth.inType)
      let decorators: Node[] | undefined
      for (const child of node.children) {
        if (!child.named) {
          if (SHORT_CIRCUITS.has(child.type) && node.children.length === 3) count(reader, child, 'arm', depth)
          continue
        }
        if (profile.decorators?.includes(child.type)) decorators = [...(decorators ?? []).slice(-50), child]
        else if (decorators) {
          reader.decoratorsBefore.set(child, decorators)
          decorators = undefined
        }
        visit(child, depth)
      }
    }
    reader.scope = outer
  }
  visit(root, SURFACE)
}

/** Declares what the node declares, and leaves the reader in the scope of its children. */
function open(reader: Reader, node: Node): void {
  const { profile } = reader
  for (const label of all(node, profile.labels?.[node.type])) label.settled = true
  const result = first(node, profile.returns?.[node.type])
  if (result) reader.scope.home.results.push(result)
  const generic = first(node, profile.generics?.[node.type]?.name)
  if (generic) bindGeneric(reader, generic, first(node, profile.generics?.[node.type]?.bound))

  const rules = profile.declarations[node.type]
  const declared = rules && declare(reader, node, rules)
  if (declared) reader.scope = declared
  const object = profile.objects?.[node.type]
  if (object && !declared) enterObject(reader, node)
  const rule = profile.functions[node.type]
  if (rule) reader.scope = enterFunction(reader, node, rule)
  const { owner, kind } = reader.scope
  if (owner && kind === 'members' && (declared || object) && !owner.isModule) {
    for (const name of [profile.self, profile.selfType]) {
      if (name) reader.scope.bind(name, { from: 0, route: owner.route, local: name === profile.self })
    }
  }
}

/** An object literal's functions are members only if the object has a name to be reached by. */
function enterObject(reader: Reader, node: Node): void {
  const owner = reader.objects.get(node)
  reader.scope = new Scope(owner ? 'members' : 'block', reader.scope)
  reader.scope.owner = owner
  reader.scope.anonymous = !owner
}

function bindGeneric(reader: Reader, name: Node, bound?: Node): void {
  bindLocal(reader.scope, name, 0, () => reader.routes.ofType(bound))
}

function count(reader: Reader, node: Node, control: Control, depth: Depth): Depth {
  const definition = reader.scope.within
  const isElseIf = node.field === 'alternative' || node.parent?.type === 'else_clause'
  const nesting = depth.nesting + Number(control === 'loop' || (control === 'branch' && !isElseIf))
  const loops = depth.loops + Number(control === 'loop')
  if (definition) {
    definition.complexity++
    definition.nesting = Math.max(definition.nesting, nesting)
    definition.loopDepth = Math.max(definition.loopDepth, loops)
  }
  return { nesting, loops, inType: false }
}

const controlsOf = ({ branches, arms, loops }: Profile): Map<string, Control> =>
  new Map([
    ...branches.map((type) => [type, 'branch'] as const),
    ...arms.map((type) => [type, 'arm'] as const),
    ...loops.map((type) => [type, 'loop'] as const),
  ])
