import { assignField } from '../declare.ts'
import { each, element, LITERAL, member, NAME, type Profile, type Rule, same, words } from '../profile.ts'
import type { Reader } from '../reader.ts'
import { all, first, unquoted } from '../select.ts'
import type { Node } from '../tree.ts'

const SPLATS = { list_splat_pattern: 'rest', dictionary_splat_pattern: 'keywords' } as const
const COMPREHENSIONS = 'list_comprehension set_comprehension dictionary_comprehension generator_expression'
const MAKES_NAMES = /^(?:globals|vars|locals|exec|setattr)$/

const loop: Rule = { kind: 'variable', name: 'left', value: 'right', via: '~' }

export const python: Profile = {
  family: 'python',
  declarations: {
    function_definition: { kind: 'function', name: 'name' },
    class_definition: { kind: 'class', name: 'name', bases: 'superclasses/*' },
    assignment: { kind: 'variable', name: 'left', type: 'type', value: 'right', assigns: true },
    type_alias_statement: { kind: 'type', name: 'left/0/:identifier|left/0', bases: 'right' },
    for_statement: loop,
    named_expression: { kind: 'local', name: 'name', value: 'value' },
    as_pattern: [
      { kind: 'local', name: 'alias/0', type: '0', when: ({ parent }) => parent?.type === 'except_clause' },
      { kind: 'variable', name: 'alias/0', value: '0', assigns: true },
    ],
    ...each<Rule>(COMPREHENSIONS, {
      kind: 'local',
      name: ':for_in_clause/left',
      value: ':for_in_clause/right',
      via: '~',
    }),
  },
  functions: each('function_definition lambda', { parameters: 'parameters/*', result: 'return_type' }),
  parameters: {
    identifier: { name: '.' },
    typed_parameter: { name: '0', type: 'type', kind: (node) => SPLATS[node.parts[0]?.type as keyof typeof SPLATS] },
    ...each('default_parameter typed_default_parameter', { name: 'name', type: 'type', value: 'value' }),
    list_splat_pattern: { name: '0', kind: 'rest' },
    dictionary_splat_pattern: { name: '0', kind: 'keywords' },
    keyword_separator: { name: '0', kind: () => 'none' },
  },
  receiver(_, owner, definition) {
    const decorators = definition?.decorators ?? []
    if (decorators.includes('staticmethod')) return undefined
    return decorators.includes('classmethod') ? () => owner.route().replace(/\.#$/, '') : owner.route
  },
  patterns: {
    ...each('pattern_list tuple_pattern list_pattern tuple', { inner: '*', takes: 'positions' as const }),
    ...each('list_splat_pattern dictionary_splat_pattern', { inner: '0' }),
  },
  expressions: {
    identifier: NAME,
    ...each('string concatenated_string integer float true false none', LITERAL),
    attribute: member('object', 'attribute'),
    call: { is: 'call', callee: 'function', arguments: ':argument_list/*|arguments' },
    ...each('await parenthesized_expression', same('0')),
    boolean_operator: same('left,right'),
    conditional_expression: same('0,2'),
    assignment: same('right'),
    subscript: element('value'),
    ...each('list list_comprehension', { is: 'list' as const, of: '0' }),
  },
  labels: { keyword_argument: 'name' },
  hooks: {
    import_statement: readImport,
    import_from_statement: readImportFrom,
    future_import_statement: () => true,
    assignment: readAssignment,
    global_statement(_, { facts }) {
      facts.openExports = true
    },
    function_definition(node, { scope, facts }) {
      if (scope.kind === 'file' && node.child('name')?.text === '__getattr__') facts.openExports = true
    },
    call(node, reader) {
      const callee = node.child('function')
      if (callee?.type !== 'identifier') return
      if (callee.text === 'super') node.route = reader.routes.ofSuper(node)
      if (MAKES_NAMES.test(callee.text) && (!reader.scope.isLocal || callee.text === 'globals'))
        reader.facts.openExports = true
    },
  },
  wrappers: ['decorated_definition', 'expression_statement'],
  decorators: ['decorator'],
  blocks: words(COMPREHENSIONS),
  branches: words('if_statement conditional_expression'),
  arms: words('elif_clause except_clause case_clause if_clause'),
  loops: words('for_statement while_statement for_in_clause'),
  returns: { return_statement: '0' },
  spreads: ['list_splat', 'dictionary_splat'],
  keywords: { keyword_argument: 'name' },
  hoisted: true,
  isPublic: ({ name }) => !name.startsWith('_') || name.endsWith('__'),
  docstring: (node) =>
    all(node, 'body/0').flatMap((statement) =>
      statement.type === 'expression_statement' ? all(statement, ':string') : [],
    ),
  test({ name, kind, node }) {
    if (kind === 'class')
      return (/^Test/.test(name) || /Test(?:Case)?\b/.test(node.child('superclasses')?.text ?? '')) && 'suite'
    return (kind === 'function' || kind === 'method') && name.startsWith('test') && 'case'
  },
}

function readImport(node: Node, reader: Reader): true {
  for (const item of all(node, 'name')) {
    const [path, alias] = [first(item, 'name|.') as Node, item.child('alias')]
    const [top = ''] = path.text.split('.')
    // `import a.b` loads a.b and binds a.
    if (!alias && top !== path.text) reader.import(path, { source: top, local: top })
    reader.import(path, { source: path.text, local: alias?.text ?? (top === path.text ? top : undefined) })
  }
  return true
}

function readImportFrom(node: Node, reader: Reader): true {
  const module = node.child('module_name')
  if (!module) return true
  const source = module.text.replace(/\s/g, '')
  if (node.has('wildcard_import')) reader.import(module, { source, wildcard: true })
  for (const item of all(node, 'name')) {
    const name = first(item, 'name|.') as Node
    reader.import(name, { source, name: name.text, local: (item.child('alias') ?? name).text })
  }
  return true
}

function readAssignment(node: Node, reader: Reader): void {
  const target = node.child('left')
  const [object, name] = [target?.child('object'), target?.child('attribute')]
  if (name && object?.text === 'self') assignField(reader, node, name, node.child('type'), node.child('right'))
  if (target?.text !== '__all__' || reader.scope.kind !== 'file') return
  // A name in `__all__` is used by whoever imports the module.
  for (const text of all(node, 'right/:string')) {
    const listed = unquoted(text)
    reader.facts.uses.push({ name: listed, kind: 'import', ...reader.positionOf(text.start + 1), route: listed })
  }
}
