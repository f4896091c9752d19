// JavaScript, TypeScript and TSX, whose grammars share their node types.
import { each, element, LITERAL, member, NAME, type Profile, type Rule, same, typed, words } from '../profile.ts'
import { first } from '../select.ts'
import type { Node } from '../tree.ts'
import { hooks } from './javascript-hooks.ts'

const NAMES = 'identifier type_identifier shorthand_property_identifier'
const KEY = 'name|property|key'
const HERITAGE = ':class_heritage/:extends_clause/value,:class_heritage/:implements_clause/*|:class_heritage/0'
const FUNCTION = { parameters: 'parameters/*|parameter', result: 'return_type' }
const KEPT_VALUES =
  /^(?:identifier|member_expression|new_expression|call_expression|class|arrow_function|function_expression|generator_function)$/

const isNamed = (node: Node): boolean => /identifier$/.test(first(node, KEY)?.type ?? '')
const variable = (kind: Rule['kind']): Rule => ({ kind, name: 'name', type: 'type', value: 'value' })
// The rest of an object is data, and there may be megabytes of it.
const isWorthKeeping = (pair: Node): boolean =>
  KEPT_VALUES.test(pair.child('value')?.type ?? '') || pair.scope?.within?.name === 'exports'
const isRest = (node: Node): boolean => node.child('pattern')?.type === 'rest_pattern'

export const javascript: Profile = {
  family: 'javascript',
  declarations: {
    ...each<Rule>('function_declaration generator_function_declaration function_signature', {
      kind: 'function',
      name: 'name',
    }),
    ...each<Rule>('method_definition method_signature abstract_method_signature', {
      kind: 'function',
      name: 'name',
      when: isNamed,
    }),
    ...each<Rule>('class_declaration abstract_class_declaration', { kind: 'class', name: 'name', bases: HERITAGE }),
    interface_declaration: { kind: 'interface', name: 'name', bases: ':extends_type_clause/*' },
    type_alias_declaration: { kind: 'type', name: 'name', value: 'value', bases: 'value' },
    enum_declaration: { kind: 'enum', name: 'name' },
    enum_assignment: { kind: 'constant', name: 'name', value: 'value' },
    property_identifier: { kind: 'constant', name: '.', when: ({ parent }) => parent?.type === 'enum_body' },
    ...each<Rule>('internal_module module', { kind: 'module', name: 'name' }),
    variable_declarator: [
      { ...variable('constant'), when: ({ parent }) => parent?.has('const') },
      variable('variable'),
    ],
    ...each<Rule>('public_field_definition field_definition', { ...variable('field'), name: KEY, when: isNamed }),
    property_signature: { kind: 'field', name: 'name', type: 'type', value: 'type/:function_type', when: isNamed },
    pair: { kind: 'field', name: 'key', value: 'value', when: (node) => isNamed(node) && isWorthKeeping(node) },
    for_in_statement: { kind: 'local', name: 'left', value: 'right', via: '~' },
    catch_clause: { kind: 'local', name: 'parameter' },
  },
  functions: {
    ...each(
      `function_declaration generator_function_declaration function_signature function_expression generator_function
       method_definition method_signature abstract_method_signature call_signature construct_signature`,
      FUNCTION,
    ),
    ...each('arrow_function function_type constructor_type', { ...FUNCTION, closure: true }),
  },
  parameters: {
    required_parameter: {
      name: 'pattern',
      type: 'type',
      value: 'value',
      kind: (node) => (isRest(node) ? 'rest' : node.child('pattern')?.type === 'this' ? 'receiver' : undefined),
    },
    optional_parameter: { name: 'pattern', type: 'type', kind: 'optional' },
    ...each('identifier object_pattern array_pattern', { name: '.', type: 'documented' }),
    assignment_pattern: { name: 'left', type: 'documented', value: 'right' },
    rest_pattern: { name: '0', type: 'documented', kind: 'rest' },
  },
  objects: { object: {}, object_type: {}, class: { kind: 'class', bases: HERITAGE } },
  generics: { type_parameter: { name: 'name', bound: 'constraint' }, mapped_type_clause: { name: 'name' } },
  patterns: {
    object_pattern: { inner: '*' },
    shorthand_property_identifier_pattern: { inner: '.', key: '.' },
    pair_pattern: { inner: 'value', key: 'key' },
    ...each('assignment_pattern object_assignment_pattern', { inner: 'left' }),
    rest_pattern: { inner: '0' },
    array_pattern: { inner: '*', takes: 'positions' },
  },
  expressions: {
    ...each(NAMES, NAME),
    ...each('string template_string number regex true false null undefined', LITERAL),
    this: { is: 'self' },
    super: { is: 'super' },
    member_expression: member('object', 'property'),
    nested_identifier: member('0', '-1'),
    nested_type_identifier: member('module', 'name'),
    call_expression: { is: 'call', callee: 'function', arguments: ':arguments/*' },
    new_expression: { is: 'new', callee: 'constructor', arguments: 'arguments/*' },
    ...each('await_expression non_null_expression satisfies_expression parenthesized_expression', same('0')),
    assignment_expression: same('right'),
    ternary_expression: same('consequence,alternative'),
    binary_expression: same((node) =>
      node.has('||') || node.has('??') ? node.parts : node.has('&&') ? node.parts.slice(1) : [],
    ),
    as_expression: typed('1'),
    type_assertion: typed('0/0'),
    documented_cast: typed('documented'),
    subscript_expression: element('object'),
    array: { is: 'list', of: '0' },
    spread_element: element('0'),
    jsx_component: { is: 'call', callee: 'name', arguments: '.' },
  },
  labels: { jsx_closing_element: 'name', index_signature: 'name', ...each('function_expression class', 'name') },
  hooks,
  wrappers: words('export_statement lexical_declaration variable_declaration expression_statement ambient_declaration'),
  decorators: ['decorator'],
  blocks: words('statement_block for_statement for_in_statement catch_clause switch_body'),
  branches: words('if_statement ternary_expression'),
  arms: words('switch_case catch_clause'),
  loops: words('for_statement for_in_statement while_statement do_statement'),
  returns: { return_statement: '0' },
  spreads: ['spread_element', 'jsx_component'],
  self: 'this',
  hoisted: true,
  explicitExports: true,
  isPublic: ({ name, head }) => !name.startsWith('#') && !/\bprivate\b/.test(head),
}
