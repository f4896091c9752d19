import { each, element, LITERAL, member, NAME, type Profile, type Rule, same, typed, words } from '../profile.ts'
import type { Reader } from '../reader.ts'
import { all, first } from '../select.ts'
import { Node } from '../tree.ts'

const MAX_CHAIN = 40
const value = (kind: Rule['kind']): Rule => ({ kind, name: 'name', type: 'type' })
/** In a pattern, a capital starts a variant or a constant and binds nothing. */
const binders = (node: Node): Node[] =>
  node.parts.filter(
    ({ field, type, text }) =>
      field !== 'type' && field !== 'condition' && type !== 'mutable_specifier' && !/^[A-Z]\w*$/.test(text),
  )

export const rust: Profile = {
  family: 'rust',
  declarations: {
    ...each<Rule>('function_item function_signature_item', { kind: 'function', name: 'name' }),
    ...each<Rule>('struct_item union_item', { kind: 'class', name: 'name' }),
    enum_item: { kind: 'enum', name: 'name' },
    enum_variant: { kind: 'constant', name: 'name', type: '../../name' },
    trait_item: { kind: 'interface', name: 'name', bases: 'bounds/*' },
    type_item: { kind: 'type', name: 'name', bases: 'type' },
    mod_item: { kind: 'module', name: 'name' },
    impl_item: { kind: 'members', name: 'type', bases: 'trait' },
    macro_definition: { kind: 'macro', name: 'name' },
    ...each('const_item static_item', value('constant')),
    field_declaration: { ...value('field'), when: ({ scope }) => scope?.kind === 'members' },
    ...each<Rule>('let_declaration let_condition', { kind: 'local', name: 'pattern', type: 'type', value: 'value' }),
    for_expression: { kind: 'local', name: 'pattern', value: 'value', via: '~' },
    match_arm: { kind: 'local', name: 'pattern', value: '../../value' },
  },
  functions: each('function_item function_signature_item closure_expression', {
    parameters: 'parameters/*',
    result: 'return_type',
    closure: true,
  }),
  parameters: {
    parameter: {
      name: 'pattern',
      type: 'type',
      kind: (node) => (node.child('pattern')?.type === 'self' ? 'receiver' : undefined),
    },
    ...each('identifier tuple_pattern reference_pattern', { name: '.' }),
  },
  generics: { type_parameter: { name: 'name', bound: 'bounds/0' } },
  patterns: {
    ...each('match_pattern or_pattern reference_pattern ref_pattern mut_pattern captured_pattern struct_pattern', {
      inner: binders,
    }),
    tuple_struct_pattern: { inner: binders, takes: 'unknown' },
    unwrapping_pattern: { inner: binders },
    ...each('tuple_pattern slice_pattern', { inner: binders, takes: 'positions' as const }),
    field_pattern: { inner: 'pattern|name', key: 'name' },
  },
  expressions: {
    ...each('identifier type_identifier self crate super', NAME),
    ...each('string_literal integer_literal boolean_literal', LITERAL),
    field_expression: member('value', 'field'),
    ...each('scoped_identifier scoped_type_identifier', member('path', 'name')),
    call_expression: { is: 'call', callee: 'function', arguments: 'arguments/*' },
    ...each(
      'try_expression await_expression parenthesized_expression unary_expression generic_function generic_type',
      same('0'),
    ),
    reference_expression: same('value'),
    struct_expression: typed('name'),
    type_cast_expression: typed('type'),
    index_expression: element('0'),
  },
  hooks: {
    ...each('attribute_item inner_attribute_item lifetime label token_tree_pattern', () => true),
    use_declaration(node, reader) {
      const tree = node.child('argument')
      if (tree) readUseTree(reader, tree, [], node.has('visibility_modifier') || undefined)
      return true
    },
    mod_item: readModule,
    token_tree: regroup,
    ...each('let_declaration let_condition match_arm', markUnwrapping),
    macro_invocation(_, { scope, facts }) {
      if (!scope.isLocal) facts.openExports = true
    },
  },
  decorators: ['attribute_item'],
  blocks: words('block if_expression while_expression for_expression match_arm'),
  branches: ['if_expression'],
  arms: ['match_arm'],
  loops: words('for_expression while_expression loop_expression'),
  spreads: ['token_tree'],
  self: 'self',
  selfType: 'Self',
  isPublic({ head, node }) {
    const outer = node.parent?.parent
    return (
      /\bpub\b/.test(head) ||
      outer?.type === 'trait_item' ||
      outer?.type === 'enum_item' ||
      outer?.child('trait') !== undefined
    )
  },
  test({ kind, name, decorators }) {
    if (kind === 'module') return /^tests?$/.test(name) && 'suite'
    return decorators.some((each) => /(?:^|::|_|rs)test$|^test_case$/.test(each)) && 'case'
  },
}

function readUseTree(reader: Reader, tree: Node, prefix: string[], reexport?: true): void {
  const segments = (node?: Node): string[] => [...prefix, ...(node?.text.match(/\w+/g) ?? [])]
  if (tree.type === 'use_list' || tree.type === 'scoped_use_list') {
    for (const item of all(tree, tree.type === 'use_list' ? '*' : 'list/*'))
      readUseTree(reader, item, segments(tree.child('path')), reexport)
  } else if (tree.type === 'use_wildcard') {
    reader.import(tree, { source: segments(tree.parts[0]).join('::'), wildcard: true, reexport })
  } else {
    const written = tree.type === 'use_as_clause' ? (tree.child('path') ?? tree) : tree
    const path = written.type === 'self' && prefix.length > 0 ? prefix : segments(written)
    const name = path.length > 1 ? path.at(-1) : undefined
    const source = (name ? path.slice(0, -1) : path).join('::')
    reader.import(written.child('name') ?? written, {
      source,
      name,
      local: tree.child('alias')?.text ?? path.at(-1),
      reexport,
    })
  }
}

/** `mod name;` brings in a file. */
function readModule(node: Node, reader: Reader): boolean {
  const name = node.child('name')
  if (!name || node.child('body')) return false
  const attributes = (reader.decoratorsBefore.get(node) ?? []).map(({ text }) => text).join()
  const path = /\bpath\s*=\s*"(.+?)"/.exec(attributes)?.[1]
  reader.import(
    name,
    path ? { source: `./${path}`, local: name.text } : { source: 'self', name: name.text, local: name.text },
  )
  return true
}

/** `Some(x)` and `Ok(x)` give the value itself, since routes leave those wrappers out. */
function markUnwrapping(node: Node): void {
  const pattern = first(node, 'pattern/:tuple_struct_pattern|pattern')
  if (pattern?.type === 'tuple_struct_pattern' && /^(?:Some|Ok)$/.test(pattern.child('type')?.text ?? ''))
    pattern.type = 'unwrapping_pattern'
}

/** A macro's arguments are bare tokens. Paths, fields and calls among them are put back together. */
function regroup(tree: Node): void {
  const tokens = tree.children
  const joined = (type: string, ...parts: [Node, string?][]): Node => {
    const node = new Node(type, tree.source, parts[0]?.[0].start ?? 0, parts.at(-1)?.[0].end ?? 0)
    for (const [part, field] of parts) node.adopt(part, field)
    return node
  }
  tree.children = []
  for (let at = 0; at < tokens.length; at++) {
    let node = tokens[at] as Node
    if (tokens[at - 1]?.type === '.' || tokens[at + 1]?.type === ':') node.settled = true
    const isName = !node.settled && /^(?:identifier|self|crate|super)$/.test(node.type)
    for (let length = 0; isName && length < MAX_CHAIN; length++) {
      const [next, name] = [tokens[at + 1], tokens[at + 2]]
      if (next?.type === 'token_tree' && next.source[next.start] === '(') {
        node = joined('call_expression', [node, 'function'], [joined('arguments', [next]), 'arguments'])
        at++
      } else if (name?.type === 'identifier' && (next?.type === '.' || next?.type === '::')) {
        node =
          next.type === '.'
            ? joined('field_expression', [node, 'value'], [next], [name, 'field'])
            : joined('scoped_identifier', [node, 'path'], [next], [name, 'name'])
        at += 2
      } else break
    }
    tree.adopt(node)
  }
}
