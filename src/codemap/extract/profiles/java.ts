import { each, element, LITERAL, member, NAME, type Profile, type Rule, same, typed, words } from '../profile.ts'
import type { Reader } from '../reader.ts'
import { first } from '../select.ts'
import type { Node } from '../tree.ts'

const BASES = 'superclass/0,interfaces/0/*,:extends_interfaces/0/*'
const type = (kind: Rule['kind']): Rule => ({ kind, name: 'name', bases: BASES })
const isConstant = ({ parent }: Node): boolean =>
  parent?.type === 'constant_declaration' || ['static', 'final'].every((word) => parent?.parts[0]?.has(word))
const variable: Rule = { kind: 'variable', name: 'name', type: '../type', value: 'value' }

export const java: Profile = {
  family: 'java',
  declarations: {
    ...each('class_declaration record_declaration', type('class')),
    ...each('interface_declaration annotation_type_declaration', type('interface')),
    enum_declaration: type('enum'),
    enum_constant: { kind: 'constant', name: 'name', type: '../../name' },
    ...each<Rule>('method_declaration annotation_type_element_declaration', { kind: 'function', name: 'name' }),
    constructor_declaration: { kind: 'constructor', name: 'name' },
    variable_declarator: [
      { ...variable, kind: 'constant', when: isConstant },
      { ...variable, when: ({ parent }) => parent?.type !== 'spread_parameter' },
    ],
    formal_parameter: { kind: 'field', name: 'name', type: 'type', when: ({ scope }) => scope?.kind === 'members' },
    enhanced_for_statement: { kind: 'local', name: 'name', type: 'type', value: 'value', via: '~' },
    resource: { kind: 'local', name: 'name', type: 'type', value: 'value' },
    catch_formal_parameter: { kind: 'local', name: 'name', type: ':catch_type' },
    instanceof_expression: { kind: 'local', name: 'name', type: 'right' },
    type_pattern: { kind: 'local', name: '-1', type: '0' },
  },
  functions: {
    ...each('method_declaration constructor_declaration', {
      parameters: 'parameters/*',
      result: 'type',
      closure: true,
    }),
    lambda_expression: { parameters: 'parameters/*|parameters', closure: true },
  },
  parameters: {
    formal_parameter: { name: 'name', type: 'type' },
    spread_parameter: { name: ':variable_declarator/name', type: '-2', kind: 'rest' },
    identifier: { name: '.' },
  },
  objects: { anonymous_body: {} },
  generics: { type_parameter: { name: ':type_identifier', bound: ':type_bound/0' } },
  expressions: {
    ...each('identifier type_identifier', NAME),
    ...each('string_literal decimal_integer_literal null_literal true false class_literal', LITERAL),
    this: { is: 'self' },
    super: { is: 'super' },
    field_access: member('object', 'field'),
    ...each('scoped_identifier scoped_type_identifier method_reference', member('0', '-1')),
    method_invocation: { is: 'call', callee: 'name', object: 'object', arguments: 'arguments/*' },
    explicit_constructor_invocation: { is: 'call', callee: 'constructor', arguments: 'arguments/*' },
    object_creation_expression: { is: 'new', callee: 'type', arguments: 'arguments/*' },
    ...each('parenthesized_expression generic_type', same('0')),
    ternary_expression: same('consequence,alternative'),
    cast_expression: typed('type'),
    array_access: element('array'),
  },
  labels: { element_value_pair: 'key', ...each('labeled_statement break_statement continue_statement', ':identifier') },
  hooks: {
    package_declaration(node, reader) {
      reader.enterNamespace(first(node, '-1')?.text ?? '')
      return true
    },
    import_declaration: readImport,
    class_body(node) {
      if (!node.parent?.type.endsWith('_declaration')) node.type = 'anonymous_body'
    },
  },
  wrappers: ['field_declaration', 'constant_declaration'],
  decorators: ['annotation', 'marker_annotation'],
  blocks: words('block for_statement enhanced_for_statement catch_clause try_with_resources_statement switch_rule'),
  branches: words('if_statement ternary_expression'),
  arms: words('switch_label catch_clause'),
  loops: words('for_statement enhanced_for_statement while_statement do_statement'),
  self: 'this',
  isPublic: ({ head }) => !/\bprivate\b/.test(head),
  test({ name, kind, decorators, node }) {
    const isOldStyle =
      kind === 'method' && name.startsWith('test') && /TestCase$/.test(first(node, '../../superclass')?.text ?? '')
    return (
      (isOldStyle || decorators.some((each) => /Test(?:Factory|Template)?$|^Theory$/.test(each))) &&
      (kind === 'class' ? 'suite' : 'case')
    )
  },
}

function readImport(node: Node, reader: Reader): true {
  const path = first(node, ':scoped_identifier|:identifier')
  const [scope, name] = [path?.child('scope'), path?.child('name')]
  if (path && node.has('asterisk')) reader.import(path, { source: path.text, wildcard: true })
  else if (scope && name) reader.import(name, { source: scope.text, name: name.text, local: name.text })
  return true
}
