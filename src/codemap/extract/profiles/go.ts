import { each, element, LITERAL, member, NAME, type Profile, type Rule, same, typed, words } from '../profile.ts'
import type { Reader } from '../reader.ts'
import { extend } from '../routes.ts'
import { all, first, unquoted } from '../select.ts'
import type { Node } from '../tree.ts'

const isA = (type: string) => (node: Node) => node.child('type')?.type === type
const embedded = (node: Node): Node[] =>
  all(node, 'type/0/:field_declaration').flatMap((field) => (field.child('name') ? [] : all(field, 'type')))

export const go: Profile = {
  family: 'go',
  declarations: {
    ...each<Rule>('function_declaration method_elem', { kind: 'function', name: 'name' }),
    method_declaration: { kind: 'function', name: 'name', owner: 'receiver/0/type' },
    type_spec: [
      { kind: 'class', name: 'name', when: isA('struct_type'), bases: embedded },
      { kind: 'interface', name: 'name', when: isA('interface_type'), bases: 'type/:type_elem' },
      { kind: 'type', name: 'name', bases: 'type' },
    ],
    type_alias: { kind: 'type', name: 'name', bases: 'type' },
    field_declaration: { kind: 'field', name: 'name', type: 'type', when: ({ scope }) => scope?.kind === 'members' },
    const_spec: { kind: 'constant', name: 'name', type: 'type', value: 'value/*' },
    var_spec: { kind: 'variable', name: 'name', type: 'type', value: 'value/*' },
    ...each<Rule>('short_var_declaration receive_statement', { kind: 'local', name: 'left/*', value: 'right/*' }),
    // The first name takes the key, of which nothing is known.
    range_clause: { kind: 'local', name: 'left/*', value: 'left,right', via: '[]' },
    type_switch_statement: { kind: 'local', name: 'alias/*' },
    type_case: { kind: 'local', name: '../alias/0', type: 'type', when: (node) => all(node, 'type').length === 1 },
    parameter_declaration: {
      kind: 'local',
      name: 'name',
      type: 'type',
      when: ({ parent }) => parent?.field === 'result',
    },
  },
  functions: each('function_declaration method_declaration method_elem func_literal function_type', {
    parameters: 'receiver/*,parameters/*',
    result: 'result/:parameter_declaration/type|result',
  }),
  parameters: {
    parameter_declaration: {
      name: 'name',
      type: 'type',
      kind: ({ parent }) => (parent?.field === 'receiver' ? 'receiver' : undefined),
    },
    variadic_parameter_declaration: { name: 'name', type: 'type', kind: 'rest' },
  },
  generics: { type_parameter_declaration: { name: 'name', bound: 'type' } },
  expressions: {
    ...each('identifier type_identifier', NAME),
    ...each('interpreted_string_literal raw_string_literal int_literal nil true false', LITERAL),
    selector_expression: member('operand', 'field'),
    qualified_type: member('package', 'name'),
    package_identifier: NAME,
    call_expression: { is: 'call', callee: 'function', arguments: 'arguments/*' },
    ...each('unary_expression slice_expression', same('operand')),
    parenthesized_expression: same('0'),
    ...each('composite_literal type_assertion_expression type_conversion_expression', typed('type')),
    index_expression: element('operand'),
  },
  labels: { field_declaration: 'name' },
  hooks: {
    package_clause(node, reader) {
      reader.enterNamespace(first(node, '0')?.text ?? '')
      return true
    },
    import_spec: readImport,
    literal_value: readFieldKeys,
    call_expression(node, { routes }) {
      const callee = node.child('function')
      if (callee?.type === 'identifier' && /^(?:new|make)$/.test(callee.text))
        node.route = routes.ofType(first(node, 'arguments/0'))
    },
  },
  wrappers: words('type_declaration const_declaration var_declaration'),
  blocks: words(
    'block if_statement for_statement expression_switch_statement type_switch_statement expression_case type_case communication_case',
  ),
  branches: ['if_statement'],
  arms: words('expression_case type_case communication_case'),
  loops: ['for_statement'],
  spreads: ['variadic_argument'],
  isPublic: ({ name }) => /^\p{Lu}/u.test(name),
  test: ({ name, kind }) =>
    (kind === 'function' || kind === 'method') && /^(?:Test|Fuzz|Example)(?!\p{Ll}|Main$)/u.test(name) && 'case',
}

function readImport(node: Node, reader: Reader): true {
  const [path, alias] = [node.child('path'), node.child('name')?.text]
  if (!path) return true
  const source = unquoted(path)
  const usual = /(?:go-)?(\w+)(?:-go)?(?:[./]v\d+)?$/.exec(source.replace(/[./]v(?:[2-9]|\d\d+)$/, ''))?.[1]
  const last = /\/(v[01])$/.exec(source)?.[1]
  reader.import(
    path,
    alias === '.'
      ? { source, wildcard: true }
      : { source, local: alias === '_' ? undefined : (alias ?? last ?? usual) },
  )
  return true
}

/** In `T{Name: x}`, Name is T's field. In a map's literal it is an ordinary value. */
function readFieldKeys(node: Node, { routes }: Reader): void {
  const type = node.parent?.child('type')
  if (type?.type === 'map_type') return
  for (const key of all(node, ':keyed_element/0/:identifier')) key.route = extend(routes.ofType(type, node), key.text)
}
