// C and C++. Macros are not expanded, and every branch of an `#if` is read.
import { define } from '../define.ts'
import { each, element, LITERAL, member, NAME, type Profile, type Rule, same, typed, words } from '../profile.ts'
import type { Reader } from '../reader.ts'
import { all, first, unquoted } from '../select.ts'
import { Node } from '../tree.ts'

const TEST_MACRO = /^(?:TEST(?:_[FP]|_CASE\w*)?|TYPED_TEST(?:_P)?|SCENARIO|BOOST_AUTO_TEST_CASE)\s*\(/

/** A declarator and those inside it, down to the name. */
function layers(declarator: Node): Node[] {
  const selector = /declarator$/.test(declarator.type)
    ? 'declarator|-1'
    : /^(?:qualified_identifier|template_function)$/.test(declarator.type)
      ? 'name'
      : undefined
  const inner = first(declarator, selector)
  return inner ? [declarator, ...layers(inner)] : [declarator]
}

const allLayers = (node: Node): Node[] => all(node, 'declarator').slice(0, 1).flatMap(layers)
const names = (node: Node): Node[] => all(node, 'declarator').flatMap((each) => layers(each).slice(-1))
const values = (node: Node): Node[] => all(node, 'declarator').map((each) => each.child('value') ?? each)
const signatureOf = (node: Node): Node | undefined =>
  allLayers(node).findLast(({ type }) => type.endsWith('function_declarator'))
const qualifier = (node: Node): Node[] =>
  allLayers(node)
    .flatMap((layer) => all(layer, 'scope'))
    .slice(-1)
const hasBody = (node: Node): unknown => node.child('body')
const variable: Rule = { kind: 'variable', name: names, type: 'type', value: values }

export const c: Profile = {
  family: 'c',
  declarations: {
    ...each<Rule>('function_definition prototype', { kind: 'function', name: names, owner: qualifier }),
    ...each<Rule>('class_specifier struct_specifier union_specifier', {
      kind: 'class',
      name: 'name/name|name',
      when: hasBody,
      bases: ':base_class_clause/*',
    }),
    enum_specifier: { kind: 'enum', name: 'name', when: hasBody },
    enumerator: { kind: 'constant', name: 'name' },
    type_definition: { kind: 'type', name: names, bases: 'type', when: (node) => !first(node, 'type/body') },
    alias_declaration: { kind: 'type', name: 'name', bases: 'type' },
    preproc_def: { kind: 'constant', name: 'name', value: 'value', when: (node) => node.child('value') },
    preproc_function_def: { kind: 'macro', name: 'name' },
    ...each('declaration field_declaration', { ...variable, when: (node: Node) => !first(node, 'type/body') }),
    for_range_loop: { kind: 'local', name: names, type: 'type', value: 'right', via: '~' },
  },
  functions: {
    ...each('function_definition prototype lambda_expression', {
      parameters: (node: Node) => signatureOf(node)?.child('parameters')?.children ?? [],
      result: 'type',
      closure: true,
    }),
    preproc_function_def: {
      parameters: (node) => node.child('parameters')?.children ?? [],
      body: 'value',
      closure: true,
    },
  },
  parameters: {
    parameter_declaration: { name: names, type: 'type', kind: ({ text }) => (text === 'void' ? 'none' : undefined) },
    optional_parameter_declaration: { name: names, type: 'type', kind: 'optional' },
    ...each('... variadic_parameter variadic_parameter_declaration', { name: names, kind: 'rest' as const }),
    identifier: { name: '.' },
  },
  expressions: {
    ...each('identifier type_identifier namespace_identifier', NAME),
    ...each('string_literal number_literal null true false', LITERAL),
    this: { is: 'self' },
    field_expression: member('argument', 'field'),
    qualified_identifier: member('scope', 'name'),
    call_expression: { is: 'call', callee: 'function', arguments: 'arguments/*' },
    new_expression: { is: 'new', callee: 'type', arguments: 'arguments/*' },
    ...each('template_function template_method template_type', same('name')),
    pointer_expression: same('argument'),
    parenthesized_expression: same('0'),
    ...each('cast_expression compound_literal_expression', typed('type')),
    subscript_expression: element('argument'),
  },
  hooks: {
    preproc_include(node, reader) {
      const path = node.child('path')
      if (path) reader.import(path, { source: unquoted(path) })
      return true
    },
    namespace_definition: (node, reader) => reader.enterNamespace(node.child('name')?.text ?? '', true),
    ...each('declaration field_declaration', markPrototype),
    type_definition: nameStruct,
    qualified_identifier: leanLeft,
    ...each('call_expression new_expression', (node: Node) => all(node, ':qualified_identifier').forEach(leanLeft)),
    function_definition: (node, reader) =>
      readTest(reader, node, node.child('type') ? undefined : node.child('declarator')),
    compound_statement(node, reader) {
      const siblings = reader.scope.outer?.kind === 'file' ? (node.parent?.children ?? []) : []
      readTest(reader, node, siblings[siblings.indexOf(node) - 1])
    },
  },
  wrappers: ['template_declaration', 'type_definition'],
  blocks: words('compound_statement for_statement for_range_loop if_statement'),
  branches: words('if_statement conditional_expression'),
  arms: words('case_statement catch_clause'),
  loops: words('for_statement for_range_loop while_statement do_statement'),
  spreads: ['parameter_pack_expansion'],
  self: 'this',
  isPublic: ({ head, node }) => node.scope?.kind === 'members' || !/\bstatic\b/.test(head) || /\binline\b/.test(head),
}

/** `int f(int);` declares a function, and `int (*f)(int);` a variable. */
function markPrototype(node: Node, { scope }: Reader): void {
  const inner = signatureOf(node)?.child('declarator')
  if (inner && inner.type !== 'parenthesized_declarator' && !scope.isLocal) node.type = 'prototype'
}

/** `typedef struct { … } Name;` is a struct of that name. With a tag as well, the name is another for the tag. */
function nameStruct(node: Node, reader: Reader): void {
  const [type, name] = [node.child('type'), names(node)[0]]
  if (!type?.child('body') || !name) return
  const tag = type.child('name')?.text
  name.settled = true
  if (!tag) type.adopt(new Node(name.type, name.source, name.start, name.end), 'name')
  else if (tag !== name.text)
    define(reader, { node: name, nameNode: name, kind: 'type', inline: true }).bases = [`${tag}.#`]
}

/** The grammar reads `a::b::c` as `a::(b::c)`. A route needs `(a::b)::c`. */
function leanLeft(node: Node): void {
  for (let turns = 0; turns < 20; turns++) {
    const [scope, rest] = [node.child('scope'), node.child('name')]
    const [middle, name] = [rest?.child('scope'), rest?.child('name')]
    if (!scope || !middle || !name) return
    node.children = []
    node
      .adopt(
        new Node(node.type, node.source, scope.start, middle.end).adopt(scope, 'scope').adopt(middle, 'name'),
        'scope',
      )
      .adopt(name, 'name')
  }
}

/** `TEST(Suite, Name) { … }` and `TEST_CASE("title") { … }`. */
function readTest(reader: Reader, node: Node, header: Node | undefined): void {
  const text = header?.text.slice(0, 300) ?? ''
  if (!header || !TEST_MACRO.test(text)) return
  const name = /"((?:[^"\\]|\\.)*)"/.exec(text)?.[1] ?? text.match(/\w+/g)?.slice(1, 3).join('.')
  const definition = define(reader, { node, nameNode: header, name, kind: 'test', body: first(node, 'body|.') })
  for (const macro of names(node)) macro.settled = true
  node.type = 'test_body'
  reader.enter(definition)
}
