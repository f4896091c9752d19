// ES modules and CommonJS.
import type { Definition } from '../../facts.ts'
import { ownerOf } from '../declare.ts'
import { define } from '../define.ts'
import type { Reader } from '../reader.ts'
import { all, first, unquoted } from '../select.ts'
import type { Node } from '../tree.ts'

const EXPORTS = /^(?:module\.)?exports$/
const HERITAGE = ':class_heritage/:extends_clause/value|:class_heritage/0'

export function readImport(node: Node, reader: Reader): true {
  const from = first(node, 'source|:import_require_clause/source')
  if (!from) return true
  const base = { source: unquoted(from), typeOnly: node.has('type') || undefined }
  const clauses = all(node, ':import_clause/*|:import_require_clause')
  for (const clause of clauses) {
    const local = first(clause, ':identifier')
    if (clause.type === 'identifier') reader.import(clause, { ...base, name: 'default', local: clause.text })
    else if (local) reader.import(local, { ...base, local: local.text })
    for (const { at, name, alias, typeOnly } of specifiersOf(clause)) {
      reader.import(at, { ...base, name, local: alias, typeOnly: base.typeOnly ?? typeOnly })
    }
  }
  if (clauses.length === 0) reader.import(from, base)
  return true
}

export function readExport(node: Node, reader: Reader): boolean {
  // What a namespace exports is found among its members.
  if (reader.scope.kind !== 'file') return false
  const from = node.child('source')
  const specifiers = all(node, ':export_clause').flatMap(specifiersOf)
  if (from) {
    const base = { source: unquoted(from), reexport: true, typeOnly: node.has('type') || undefined }
    const whole = first(node, ':namespace_export/0')
    if (whole) reader.export(unquoted(whole), whole, constant(reader.import(from, base)))
    else if (!node.has('export_clause')) reader.import(from, { ...base, wildcard: true })
    for (const { at, name, alias } of specifiers)
      reader.export(alias, at, constant(reader.import(at, { ...base, name })))
    return true
  }
  for (const { at, name, alias } of specifiers) {
    reader.export(alias, at, constant(name))
    reader.facts.uses.push({ name, kind: 'import', ...reader.positionOf(at.start), route: name })
  }
  const value = node.has('=') ? first(node, '-1') : node.child('value')
  if (value) exportValue(reader, node.has('=') ? '=' : 'default', node, value)
  else if (node.child('declaration')) exportDeclared(reader, node)
  return node.has('export_clause')
}

/** `require('x')` or `import('x')` anywhere in an expression. */
export function readRequire(node: Node, reader: Reader): boolean {
  const from = requiredBy(node)
  if (from) node.route = reader.import(from, { source: unquoted(from), dynamic: true })
  return from !== undefined
}

/** `const a = require('x')`, `const { a, b: c } = require('x')` and `const a = require('x').b`. */
export function readRequired(node: Node, reader: Reader): boolean {
  const [target, written] = [node.child('name'), node.child('value')]
  if (!target || !written || written.type === 'assignment_expression') return false
  const value = reader.nameIn(written)
  const taken = value.child('property')
  const from = requiredBy(taken ? value.child('object') : value)
  if (!from) return false
  const base = { source: unquoted(from), dynamic: true }
  if (target.type === 'identifier') {
    reader.import(taken ?? target, { ...base, name: taken?.text, local: target.text })
    return true
  }
  const pairs = target.parts.map((part) => [first(part, 'key|.'), first(part, 'value|.')] as const)
  if (taken || target.type !== 'object_pattern' || pairs.some(([, local]) => local?.children.length)) return false
  for (const [key, local] of pairs) if (key) reader.import(key, { ...base, name: key.text, local: local?.text })
  return true
}

/** `module.exports = …` and `exports.name = …`. Says whether the assignment was one of these. */
export function readAssignedExport(node: Node, reader: Reader): boolean {
  const [target, value] = [node.child('left') as Node, node.child('right') as Node]
  const name = target.child('property')
  if (target.text === 'module.exports') exportValue(reader, '=', node, value)
  else if (!EXPORTS.test(target.child('object')?.text ?? '')) return false
  else if (name) exportValue(reader, name.text, node, value, name)
  else reader.facts.openExports = true
  reader.facts.commonJs = true
  return true
}

/** Exports an expression. A function, class or object becomes a definition, as it would under a `const`. */
function exportValue(reader: Reader, name: string, node: Node, written: Node, nameNode?: Node): void {
  const value = reader.nameIn(written)
  const isFunction = reader.profile.functions[value.type] !== undefined
  const isObject = reader.profile.objects?.[value.type] !== undefined
  const isAlias = /^(?:identifier|member_expression)$/.test(value.type) || requiredBy(value) !== undefined
  if (isAlias || value.claimed) {
    reader.export(name, nameNode ?? value, () => reader.routes.ofValue(value))
    return
  }
  const at = nameNode ?? value.child('name')
  const definition = define(reader, {
    node,
    nameNode: at ?? first(node, 'left') ?? node.children.find(({ type }) => type === 'default') ?? value,
    name: at?.text ?? (name === '=' ? 'exports' : name),
    kind: isFunction ? 'function' : value.type === 'class' ? 'class' : 'constant',
    body: value.child('body') ?? value,
  })
  definition.local = true
  value.claimed = true
  if (isFunction) reader.functions.set(value, { definition })
  else if (isObject) reader.objects.set(value, ownerOf(reader, definition))
  else reader.later(() => Object.assign(definition, { value: reader.routes.ofValue(value) }))
  if (isFunction || isObject) value.route = reader.routeTo(definition)
  if (value.type === 'class') reader.later(() => setBases(reader, definition, value))
  if (name === '=' && isObject && value.parts.some(isUnreadable)) reader.facts.openExports = true
  reader.export(name, at ?? value, constant(reader.routeTo(definition)))
  reader.enter(definition)
  if (value.child('name'))
    reader.scope.bind(value.child('name')?.text ?? '', { from: 0, route: constant(reader.routeTo(definition)) })
}

/** Exports whatever the statement turns out to define. */
function exportDeclared(reader: Reader, node: Node): void {
  const { definitions, exports } = reader.facts
  const [from, end] = [definitions.length, reader.positionOf(node.end)]
  const imported = reader.facts.imports.length
  reader.later(() => {
    const isInside = ({ line, column }: { line: number; column: number }): boolean =>
      line < end.line || (line === end.line && column < end.column)
    for (let at = from; definitions[at] && isInside(definitions[at] as Definition); at++) {
      const { name, line, column, parent, local } = definitions[at] as Definition
      if (parent === undefined && !local)
        exports.push({ name: node.has('default') ? 'default' : name, line, column, route: name })
    }
    for (const { local, line, column, within } of reader.facts.imports
      .slice(imported, imported + 100)
      .filter(isInside)) {
      if (local && within === undefined) exports.push({ name: local, line, column, route: local })
    }
  })
}

function setBases(reader: Reader, definition: Definition, node: Node): void {
  definition.bases = all(node, HERITAGE).map((base) => reader.routes.ofType(base))
}

const isUnreadable = (member: Node): boolean =>
  member.type === 'spread_element' || !/identifier$/.test(first(member, 'key|name|.')?.type ?? '')

function requiredBy(node: Node | undefined): Node | undefined {
  const callee = node?.type === 'call_expression' ? node.child('function') : undefined
  if (!node || !callee || callee.children.length > 1 || !/^(?:require|import)$/.test(callee.text)) return undefined
  const source = first(node, 'arguments/0')
  return source?.type === 'string' ? source : undefined
}

const specifiersOf = (clause: Node): { at: Node; name: string; alias: string; typeOnly?: true }[] =>
  clause.parts.flatMap((specifier) => {
    const at = specifier.child('name') ?? specifier.children.find(({ type }) => type === 'default')
    if (!at) return []
    const alias = specifier.has('as') ? (specifier.children.at(-1) as Node) : at
    return { at, name: unquoted(at), alias: unquoted(alias), typeOnly: specifier.has('type') || undefined }
  })

const constant = (route: string) => (): string => route
