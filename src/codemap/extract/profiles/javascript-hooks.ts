import { assignField, ownerOf } from '../declare.ts'
import { define } from '../define.ts'
import { each, type Profile } from '../profile.ts'
import type { Reader } from '../reader.ts'
import { all, first, unquoted } from '../select.ts'
import type { Node } from '../tree.ts'
import { readAssignedExport, readExport, readImport, readRequire, readRequired } from './javascript-modules.ts'
import { documentCast, documentedType, documentFunction, readTypedefs } from './jsdoc.ts'

const TEST_CALL = /^(?:[fx]?(describe|context|suite)|[fx]?(?:it|test|specify)|Deno\.test)((?:\.\w+){0,3})(\(|`|$)/

export const hooks: Profile['hooks'] = {
  program: readTypedefs,
  import_statement: readImport,
  export_statement: readExport,
  variable_declarator(node, reader) {
    const type = documentedType(reader, node)
    if (type) node.adopt(type, 'type')
    return readRequired(node, reader)
  },
  field_definition(node, reader) {
    const type = documentedType(reader, node)
    if (type) node.adopt(type, 'type')
  },
  call_expression: (node, reader) => readRequire(node, reader) || readTest(node, reader),
  assignment_expression: readAssignment,
  parenthesized_expression: documentCast,
  ...each(
    'function_declaration generator_function_declaration function_expression method_definition',
    documentFunction,
  ),
  arrow_function: documentFunction,
  ...each('required_parameter optional_parameter', readParameterProperty),
  ...each('jsx_opening_element jsx_self_closing_element', readElement),
  object: nameReturnedObject,
  statement_block: narrowByInstanceof,
  shorthand_property_identifier: readShorthand,
  identifier(node, reader) {
    const { text } = node
    const outer = text === 'arguments' && reader.scope.home.function
    if (outer) outer.looseArity = true
    if (text === 'exports' || text === 'module') noteEscapingExports(node, reader)
  },
  this(_, { scope, facts }) {
    if (scope.kind === 'file') facts.commonJs = true
  },
}

/** `it('title', () => {})` is a definition, so that what it calls is its own. */
function readTest(node: Node, reader: Reader): void {
  const [title, ...rest] = all(node, ':arguments/*')
  const body = rest.find(({ type }) => reader.profile.functions[type])
  const callee = node.child('function')
  const match = title && body && callee && TEST_CALL.exec(callee.text.slice(0, 60))
  if (!match || /\.(?:before|after|extend|use|step)/.test(match[2] ?? '') || reader.profile.functions[title.type])
    return
  const isText = /string$/.test(title.type)
  const name = isText ? title.text.slice(1, -1).replace(/\\(["'`\\])/g, '$1') : unquoted(title).slice(0, 80)
  const definition = define(reader, { node, nameNode: title, name, kind: 'test', body })
  title.settled = false
  definition.exported = false
  definition.test = match[1] || match[2]?.includes('.describe') ? 'suite' : 'case'
  definition.computedTitle = !isText || title.has('template_substitution') || match[3] !== '' || undefined
  reader.enter(definition)
}

function readAssignment(node: Node, reader: Reader): unknown {
  const [target, value] = [node.child('left'), node.child('right')]
  if (!target || !value) return false
  if (target.type === 'identifier') return reassignLocal(reader, target, value)
  const [object, name] = [target.child('object'), target.child('property')]
  if (reader.scope.home.kind === 'file' && readAssignedExport(node, reader)) return false
  if (/^(?:module\.)?exports\b/.test(target.text.slice(0, 20)))
    Object.assign(reader.facts, { commonJs: true, openExports: true })
  if (!object || !name) return false
  if (object.type === 'this') return assignField(reader, node, name, documentedType(reader, node), value)
  // `Stack.prototype.push = function () {}` and `app.use = function () {}`.
  const [, owner] = /^([\w$]+)(?:\.prototype)?$/.exec(object.text.slice(0, 100)) ?? []
  const callable = reader.nameIn(value)
  if (!owner || reader.scope.isLocal || !reader.profile.functions[callable.type]) return false
  const definition = define(reader, { node, nameNode: name, kind: 'method', owner, body: callable.child('body') })
  reader.functions.set(callable, { definition, owner: { name: owner, route: () => `${owner}.#` } })
  reader.enter(definition)
  return false
}

/** Once `exports` is handed to other code, anything may be added to it. */
function noteEscapingExports(name: Node, reader: Reader): void {
  const whole = name.text === 'exports' ? name : name.parent
  if (!whole || (whole !== name && whole.child('property')?.text !== 'exports')) return
  const isPlain = whole.field === 'left' || (whole.field === 'object' && whole.parent?.type === 'member_expression')
  if (!isPlain && !reader.bindingOf(name.text, name)) reader.facts.openExports = true
}

/** `let server` learns what it holds from `server = new Server()`, as in a test's set-up. */
function reassignLocal(reader: Reader, name: Node, value: Node): void {
  const binding = reader.bindingOf(name.text, name)
  if (!binding?.local) return
  binding.assigned ??= () => reader.routes.ofValue(value)
}

/** `constructor(private repo: Repo)` declares a field. */
function readParameterProperty(node: Node, reader: Reader): void {
  const name = node.child('pattern')
  if (name && (node.has('accessibility_modifier') || node.has('readonly'))) {
    assignField(reader, node, name, node.child('type'), node.child('value'))
  }
}

/** `<Button />` calls Button; `<div>` names nothing. */
function readElement(node: Node): void {
  const name = node.child('name')
  if (name?.type === 'identifier' && /^[a-z]/.test(name.text)) name.settled = true
  else node.type = 'jsx_component'
}

/** The members of an object that a function returns are reached through that function. */
function nameReturnedObject(node: Node, reader: Reader): void {
  const { function: outer, results } = reader.scope.home
  const result = results.at(-1)
  if (!outer || !result || reader.nameIn(result) !== node) return
  reader.objects.set(node, ownerOf(reader, outer))
  node.route = `${reader.routeTo(outer)}.#`
}

/** `{ find }` in a named object makes `find` a member of it. */
function readShorthand(node: Node, reader: Reader): void {
  const { owner, within } = reader.scope
  if (!owner || !within || owner.isModule) return
  const definition = define(reader, { node, nameNode: node, kind: 'field', owner: owner.name, inline: true })
  node.settled = false
  reader.later(() => {
    definition.value = reader.routes.ofValue(node)
  })
}

function narrowByInstanceof(block: Node, reader: Reader): void {
  const tests = block.field === 'consequence' ? all(block, '../condition/0') : []
  for (const test of tests) {
    if (test.has('&&')) tests.push(...test.parts)
    const [name, type] = [first(test, 'left'), first(test, 'right')]
    if (!test.has('instanceof') || name?.type !== 'identifier' || !type) continue
    reader.scope.bind(name.text, { from: 0, route: () => reader.routes.ofType(type), local: true })
  }
}
