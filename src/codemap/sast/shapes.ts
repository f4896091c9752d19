// The few shapes that the rules need, read off any of the grammars.
import type { Node } from '../extract/tree.ts'

/** A call, or a value given to a property, field, named argument or variable. */
export interface Site {
  node: Node
  is: 'call' | 'set'
  name: string
  /** What is called or set. */
  target: Node
  receiver?: Node
  /** Positional arguments, or the one value. */
  args: Node[]
  named: Map<string, Node>
}

const types = (names: string): Set<string> => new Set(names.split(/\s+/))

const CALLS = types(
  'call call_expression new_expression method_invocation invocation_expression object_creation_expression',
)
const MEMBERS = types(`member_expression attribute selector_expression field_expression field_access qualified_name
  member_access_expression scoped_identifier qualified_identifier scoped_type_identifier`)
const GENERICS = types('generic_function generic_name generic_type template_function')
export const PROPERTIES = types('pair keyword_argument keyed_element jsx_attribute')
const WRAPPERS =
  types(`parenthesized_expression await_expression await non_null_expression as_expression satisfies_expression
  reference_expression try_expression argument literal_element jsx_expression expression_list template_substitution
  spread_element list_splat`)
export const DECLARATIONS =
  types(`variable_declarator init_declarator short_var_declaration var_spec const_spec assignment
  let_declaration const_item static_item preproc_def named_expression`)
const ASSIGNMENTS = types(`assignment_expression augmented_assignment_expression augmented_assignment
  assignment_statement compound_assignment_expr`)
export const LOOPS = types(
  'for_in_statement for_statement for_in_clause range_clause enhanced_for_statement foreach_statement for_expression',
)
const LISTS = types('array list tuple set array_expression array_initializer initializer_expression literal_value')
const FUNCTIONS =
  /^(?:(?:generator_)?function(?:_(?:declaration|definition|expression|item))?|arrow_function|func_literal|lambda(?:_expression)?|closure_expression|(?:method|constructor)_(?:definition|declaration)|local_function_statement)$/

export const isName = ({ type }: Node): boolean => type.endsWith('identifier') && !MEMBERS.has(type)

export const isFunction = ({ type, named }: Node): boolean => named && FUNCTIONS.test(type)

/** The function that a node is in, or else the file. */
export function scopeOf(node: Node): Node {
  let scope = node.parent ?? node
  while (scope.parent && !isFunction(scope)) scope = scope.parent
  return scope
}

/** An expression without the brackets, casts and `await` around it. */
export function bare(node: Node): Node {
  const last = /^(?:cast_expression|pointer_expression|reference_expression|argument)$/.test(node.type)
  const inner = last
    ? node.parts.at(-1)
    : WRAPPERS.has(node.type) || GENERICS.has(node.type)
      ? node.parts[0]
      : undefined
  return inner ? bare(inner) : node
}

/** `a.b`, `a->b` or `a::b` as its two ends. */
export function memberOf(node: Node): { object: Node; name: string } | undefined {
  const parts = MEMBERS.has(node.type) ? node.parts : []
  return parts.length > 1 ? { object: bare(parts[0] as Node), name: bare(parts.at(-1) as Node).text } : undefined
}

export function callOf(node: Node): Site | undefined {
  if (!CALLS.has(node.type)) return undefined
  const callee = node.child('function') ?? node.child('constructor') ?? node.child('name') ?? node.child('type')
  if (!callee) return undefined
  const target = bare(callee)
  const member = memberOf(target)
  const list = node.child('arguments')
  const args: Node[] = []
  const named = new Map<string, Node>()
  // A tagged template hands its values over apart from its text, so it has no string argument.
  for (const argument of list?.type === 'generator_expression'
    ? [list]
    : list?.type === 'template_string'
      ? []
      : (list?.parts ?? [])) {
    const name = /argument$/.test(argument.type) ? argument.child('name') : undefined
    if (name) named.set(name.text, bare(argument.parts.at(-1) as Node))
    else args.push(bare(argument))
  }
  const receiver = member?.object ?? node.child('object')
  return {
    node,
    is: 'call',
    name: member?.name ?? target.text,
    target,
    receiver: receiver && bare(receiver),
    args,
    named,
  }
}

/** The two sides of a declaration, an assignment, a property or the head of a loop. */
export function sidesOf(node: Node): { target: Node; value?: Node } | undefined {
  const loop = LOOPS.has(node.type)
  if (!loop && !DECLARATIONS.has(node.type) && !ASSIGNMENTS.has(node.type) && !PROPERTIES.has(node.type))
    return undefined
  const named = node.child('left') ?? node.child('name') ?? node.child('pattern')
  const target = loop ? named : (named ?? node.parts[0])
  const joined = !loop && (node.has('=') || node.has(':')) && !node.child('type')
  const value = node.child('right') ?? node.child('value') ?? (joined ? node.parts.at(-1) : undefined)
  return target && { target, value }
}

export function settingOf(node: Node): Site | undefined {
  const { target: written, value } = (!LOOPS.has(node.type) && sidesOf(node)) || {}
  if (!written || !value) return undefined
  const target = bare(written)
  const member = memberOf(target)
  const name = member?.name ?? /(\w+)['"]?\]?$/.exec(target.text.slice(-80))?.[1] ?? ''
  return { node, is: 'set', name, target, receiver: member?.object, args: [bare(value)], named: new Map() }
}

/** The value of a key in an object literal. */
export const propertyOf = (object: Node, key: RegExp): Node | undefined =>
  object.parts.map(settingOf).find((site) => site && key.test(site.name))?.args[0]

/** The elements of a list literal, however the language introduces it. */
export function elementsOf(node: Node): Node[] | undefined {
  const list = /^(?:composite_literal|(?:implicit_)?array_creation_expression)$/.test(node.type)
    ? node.parts.at(-1)
    : node
  return list && LISTS.has(list.type) ? list.parts.map(bare) : undefined
}

/** A node and everything in it, in source order. */
export function descendants(node: Node, found: Node[] = []): Node[] {
  found.push(node)
  for (const child of node.children) if (child.named) descendants(child, found)
  return found
}
