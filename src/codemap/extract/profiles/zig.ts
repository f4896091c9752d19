import { each, element, LITERAL, member, NAME, type Profile, type Rule, same, typed, words } from '../profile.ts'
import type { Reader } from '../reader.ts'
import { all, first, unquoted } from '../select.ts'
import type { Node } from '../tree.ts'

const assigned = (node: Node): Node[] => (node.has('=') ? all(node, '-1') : [])
const variable = (kind: Rule['kind'], keyword: string): Rule => ({
  kind,
  name: '0',
  type: 'type',
  value: assigned,
  when: (node) => node.has(keyword),
})

export const zig: Profile = {
  family: 'zig',
  declarations: {
    function_declaration: { kind: 'function', name: 'name' },
    variable_declaration: [variable('constant', 'const'), variable('variable', 'var')],
    container_field: { kind: 'field', name: 'name', type: 'type' },
    test_declaration: { kind: 'test', name: ':string' },
    payload: [
      { kind: 'local', name: '*', value: '../0', via: '~', when: ({ parent }) => parent?.type.startsWith('for_') },
      { kind: 'local', name: '*', value: '../condition' },
    ],
  },
  functions: { function_declaration: { parameters: ':parameters/*', result: 'type' } },
  parameters: {
    parameter: {
      name: 'name',
      type: 'type',
      kind: (node) => (node.child('name')?.text === 'self' ? 'receiver' : undefined),
    },
  },
  objects: {
    ...each('struct_declaration union_declaration opaque_declaration', { kind: 'class' as const }),
    enum_declaration: { kind: 'enum' },
  },
  expressions: {
    identifier: NAME,
    ...each('string integer boolean', LITERAL),
    field_expression: member('object', 'member'),
    call_expression: { is: 'call', callee: 'function', arguments: (node) => node.parts.slice(1) },
    ...each(
      'try_expression catch_expression parenthesized_expression null_coercion_expression dereference_expression unary_expression',
      same('0'),
    ),
    struct_initializer: typed('0'),
    index_expression: element('object'),
  },
  hooks: { variable_declaration: readImported, builtin_function: readBuiltIn },
  blocks: words('block for_statement if_statement while_statement switch_case'),
  branches: words('if_statement if_expression'),
  arms: words('switch_case catch_expression'),
  loops: words('for_statement for_expression while_statement while_expression'),
  isPublic: ({ head, node }) => /\b(?:pub|export)\b/.test(head) || node.type === 'container_field',
}

/** `const name = @import("file.zig");`, with or without a member after it. */
function readImported(node: Node, reader: Reader): boolean {
  const [local, value] = [first(node, '0'), assigned(node)[0]]
  const taken = value?.child('member')
  const source = importedBy(taken ? value?.child('object') : value)
  if (!local || !source) return false
  reader.import(taken ?? local, {
    source,
    name: taken?.text,
    local: local.text,
    reexport: node.has('pub') || undefined,
  })
  return true
}

function readBuiltIn(node: Node, reader: Reader): void {
  const source = importedBy(node)
  if (source) node.route = reader.import(node, { source })
  if (!node.text.startsWith('@This(')) return
  const owner = reader.scope.nearestOwner?.owner
  // At the top level the type is the file itself.
  node.route = owner ? owner.route().replace(/\.#$/, '') : reader.import(node, { source: '.' })
}

function importedBy(node: Node | undefined): string | undefined {
  const source =
    node?.type === 'builtin_function' && first(node, '0')?.text === '@import' && first(node, ':arguments/:string')
  return source ? unquoted(source) : undefined
}
