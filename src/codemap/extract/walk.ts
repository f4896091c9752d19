// One pass over a file's syntax, steered by its language's profile.
import { memo } from '../resolve/project.ts'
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

/** Each node type's rows of a profile in one record: most nodes have none, and one look-up says so. */
const rolesIn = memo((profile: Profile) =>
  memo((type: string) => {
    const { labels, returns, generics, declarations, objects, functions } = profile
    const controls: Record<Control, string[]> = { branch: profile.branches, arm: profile.arms, loop: profile.loops }
    return {
      isBlock: profile.blocks.includes(type),
      isDecorator: profile.decorators?.includes(type) ?? false,
      hook: profile.hooks?.[type],
      opens: [labels, returns, generics, declarations, objects, functions].some((table) => table?.[type]),
      control: (Object.keys(controls) as Control[]).find((control) => controls[control].includes(type)),
      expression: profile.expressions[type],
    }
  }),
)

export function walk(reader: Reader, root: Node): void {
  const roleOf = rolesIn(reader.profile)
  const visit = (node: Node, outerDepth: Depth): void => {
    const outer = reader.scope
    const { isBlock, hook } = roleOf(node.type)
    if (isBlock) reader.scope = new Scope('block', outer)
    node.scope = reader.scope
    if (hook?.(node, reader) !== true) {
      // A hook may have changed the node's type.
      const { opens, control, expression } = roleOf(node.type)
      if (opens) open(reader, node)
      let depth = reader.scope.within === outer.within ? outerDepth : SURFACE
      if (!depth.inType && node.field && TYPE_FIELDS.has(node.field)) depth = { ...depth, inType: true }
      if (control) depth = count(reader, node, control, depth)
      if (expression) readUse(reader, node, expression, depth.inType)
      let decorators: Node[] | undefined
      for (const child of node.children) {
        if (!child.named) {
          if (node.children.length === 3 && SHORT_CIRCUITS.has(child.type)) count(reader, child, 'arm', depth)
          continue
        }
        if (roleOf(child.type).isDecorator) decorators = [...(decorators ?? []).slice(-50), child]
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
