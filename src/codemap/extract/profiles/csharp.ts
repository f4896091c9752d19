import { each, element, LITERAL, member, NAME, type Profile, type Rule, same, typed, words } from '../profile.ts'
import type { Reader } from '../reader.ts'
import { all, first } from '../select.ts'
import type { Node } from '../tree.ts'

const type = (kind: Rule['kind']): Rule => ({ kind, name: 'name', bases: ':base_list/*' })
const assigned = (node: Node): Node[] => (node.has('=') ? all(node, '-1') : [])
const variable: Rule = { kind: 'variable', name: 'name', type: '../type', value: assigned }

export const csharp: Profile = {
  family: 'csharp',
  declarations: {
    ...each('class_declaration struct_declaration record_declaration', type('class')),
    interface_declaration: type('interface'),
    enum_declaration: type('enum'),
    delegate_declaration: type('type'),
    enum_member_declaration: { kind: 'constant', name: 'name' },
    ...each<Rule>('method_declaration local_function_statement', { kind: 'function', name: 'name' }),
    constructor_declaration: { kind: 'constructor', name: 'name' },
    ...each<Rule>('property_declaration event_declaration', { kind: 'field', name: 'name', type: 'type' }),
    variable_declarator: [
      {
        ...variable,
        kind: 'constant',
        when: (node) => all(node, '../../:modifier').some(({ text }) => text === 'const'),
      },
      variable,
    ],
    // A primary constructor's parameters are seen by the whole type.
    parameter: { kind: 'field', name: 'name', type: 'type', when: ({ scope }) => scope?.kind === 'members' },
    foreach_statement: { kind: 'local', name: 'left', type: 'type', value: 'right', via: '~' },
    ...each<Rule>('catch_declaration declaration_pattern declaration_expression', {
      kind: 'local',
      name: 'name',
      type: 'type',
    }),
    from_clause: { kind: 'local', name: 'name', value: '-1', via: '~' },
  },
  functions: {
    ...each(
      'method_declaration constructor_declaration local_function_statement lambda_expression anonymous_method_expression operator_declaration',
      {
        parameters: 'parameters/*|parameters',
        result: 'returns|type',
        closure: true,
      },
    ),
  },
  parameters: {
    parameter: { name: 'name', type: 'type', value: assigned },
    implicit_parameter: { name: '.' },
    // The grammar gives `params T[] name` no node of its own.
    identifier: { name: '.', type: '../type', kind: 'rest' },
  },
  generics: { type_parameter: { name: 'name' } },
  expressions: {
    identifier: NAME,
    ...each('string_literal integer_literal null_literal boolean_literal predefined_type', LITERAL),
    this: { is: 'self' },
    base: { is: 'super' },
    member_access_expression: member('expression', 'name'),
    conditional_access_expression: member('condition', ':member_binding_expression/name'),
    qualified_name: member('qualifier', 'name'),
    invocation_expression: { is: 'call', callee: 'function', arguments: 'arguments/*' },
    constructor_initializer: { is: 'call', callee: ':base,:this', arguments: ':argument_list/*' },
    object_creation_expression: { is: 'new', callee: 'type', arguments: 'arguments/*' },
    ...each('parenthesized_expression await_expression generic_name postfix_unary_expression', same('0')),
    conditional_expression: same('consequence,alternative'),
    cast_expression: typed('type'),
    as_expression: typed('right'),
    element_access_expression: element('expression'),
  },
  labels: { argument: 'name', initializer_expression: ':assignment_expression/left' },
  hooks: {
    using_directive: readUsing,
    namespace_declaration: (node, reader) => reader.enterNamespace(nameOf(node), true),
    file_scoped_namespace_declaration: (node, reader) => reader.enterNamespace(nameOf(node)),
    // `this` and `base` are bare keywords in this grammar, and carry no field.
    ...each('member_access_expression constructor_initializer', ({ children }: Node) => {
      for (const child of children) {
        if (child.type === 'this' || child.type === 'base') Object.assign(child, { named: true, field: 'expression' })
      }
    }),
  },
  wrappers: words('variable_declaration field_declaration event_field_declaration'),
  decorators: ['attribute_list'],
  blocks: words(
    'block for_statement foreach_statement catch_clause using_statement switch_expression_arm query_expression',
  ),
  branches: words('if_statement conditional_expression'),
  arms: words('switch_section switch_expression_arm catch_clause'),
  loops: words('for_statement foreach_statement while_statement do_statement'),
  keywords: { argument: 'name' },
  self: 'this',
  isPublic: ({ head, node }) =>
    /\b(?:public|internal|protected)\b/.test(head) ||
    (!/\bprivate\b/.test(head) &&
      !/^(?:class|struct|record)_declaration$/.test(node.scope?.within ? (first(node, '../..')?.type ?? '') : '') &&
      node.type !== 'variable_declarator'),
  test: ({ decorators }) =>
    decorators.some((each) => /^(?:Fact|Theory|Test|TestCase|TestCaseSource|(?:Data)?TestMethod)$/.test(each)) &&
    'case',
}

function nameOf(node: Node): string {
  const name = node.child('name')
  if (name) name.type = 'namespace_name'
  if (name) name.children = []
  return name?.text ?? ''
}

function readUsing(node: Node, reader: Reader): true {
  const [path, alias] = [first(node, '-1'), node.child('name')]
  if (!path) return true
  const source = path.text.replace(/^global::|<.*/gs, '')
  reader.import(
    path,
    alias && alias !== path
      ? { source, local: alias.text }
      : { source, wildcard: true, reexport: node.has('global') || undefined },
  )
  return true
}
