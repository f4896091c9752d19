// JSDoc's types are put into the tree where TypeScript's would stand, so the same tables read both.
import { setValue } from '../declare.ts'
import { define, outermost } from '../define.ts'
import type { Reader } from '../reader.ts'
import { Scope } from '../scope.ts'
import { all, first } from '../select.ts'
import { Node } from '../tree.ts'

interface Tag {
  tag: string
  type: Node
  name: Node
}

const TAG = /@(param|arg|returns?|type|typedef|prop|property)\s+\{/g
const IMPORT_TAG = /@import([^@"']{1,5000})\bfrom\s*["']([^"']+)/g
const IMPORTED = /^import\(["'](.+)["']\)(?:\.([\w$]+))?$/

export function documentFunction(node: Node, reader: Reader): void {
  const holder = /^(?:variable_declarator|assignment_expression|pair|field_definition)$/.test(node.parent?.type ?? '')
  const tags = [...tagsAbove(reader, node), ...(holder && node.parent ? tagsAbove(reader, node.parent) : [])]
  if (tags.length === 0) return
  const result = tags.find(({ tag }) => tag.startsWith('return'))
  if (result && !node.child('return_type')) node.adopt(result.type, 'return_type')
  const documented = tags.filter(({ tag, name }) => /param|arg/.test(tag) && node.source[name.end] !== '.')
  for (const [at, parameter] of all(node, 'parameters/*|parameter').entries()) {
    const name = first(parameter, 'left|.') as Node
    const tag = name.type === 'identifier' ? documented.find((each) => each.name.text === name.text) : documented[at]
    if (!tag) continue
    tag.type.parent = node.child('body') ?? node
    parameter.documented = tag.type
  }
}

export const documentedType = (reader: Reader, node: Node): Node | undefined =>
  tagsAbove(reader, node).find(({ tag }) => tag === 'type')?.type

/** A `@type` comment before parentheses is a cast. */
export function documentCast(node: Node, reader: Reader): void {
  const type = tagsIn(reader.comments.before(node.start)).find(({ tag }) => tag === 'type')?.type
  if (type) Object.assign(node, { type: 'documented_cast', documented: type })
}

/** A `@typedef` is an import, or a type with its `@property` lines as fields. */
export function readTypedefs(root: Node, reader: Reader): void {
  for (const comment of reader.comments.all) {
    if (comment.text.includes('@import')) readImportTags(comment, reader)
    if (!comment.text.includes('@typedef')) continue
    const tags = tagsIn(comment)
    const { type, name } = tags.find(({ tag }) => tag === 'typedef') ?? {}
    if (!type || !name?.text) continue
    reader.export(name.text, name, () => name.text)
    const [, source, taken] = IMPORTED.exec(type.text.replace(/<.*/s, '')) ?? []
    if (source) {
      reader.import(name, { source, name: taken, local: name.text, typeOnly: true, dynamic: true })
      continue
    }
    const definition = define(reader, { node: name, nameNode: name, kind: 'type', inline: true })
    reader.later(() => Object.assign(definition, { bases: [reader.routes.ofType(type, root)] }))
    const scope = new Scope('members', reader.scope)
    scope.within = definition
    for (const property of tags.filter(({ tag, name }) => tag.startsWith('prop') && name.text)) {
      const declared = { node: property.name, nameNode: property.name, owner: name.text, scope, inline: true }
      const field = define(reader, { ...declared, kind: 'field' })
      reader.later(() => setValue(field, reader.routes.ofType(property.type, root)))
    }
  }
}

/** `@import Default, { Name as Other } from './module'`. */
function readImportTags(comment: Node, reader: Reader): void {
  for (const { 1: clause = '', 2: source = '', index } of comment.text.matchAll(IMPORT_TAG)) {
    const braces = clause.includes('{') ? clause.indexOf('{') : clause.length
    for (const { 1: written = '', 2: alias, index: offset } of clause.matchAll(
      /([\w$]+|\*(?= as ))(?:\s+as\s+([\w$]+))?/g,
    )) {
      const start = comment.start + index + '@import'.length + offset
      const name = offset > braces ? written : written === '*' ? undefined : 'default'
      const at = new Node('identifier', comment.source, start, start + written.length)
      reader.import(at, { source, name, local: alias ?? written, typeOnly: true, dynamic: true })
    }
  }
}

const tagsAbove = (reader: Reader, node: Node): Tag[] => tagsIn(reader.comments.before(outermost(reader, node).start))

function tagsIn(comment: Node | undefined): Tag[] {
  if (!comment?.source.startsWith('/**', comment.start)) return []
  const { source, start, text } = comment
  return [...text.matchAll(TAG)].map(({ 0: opening, 1: tag = '', index }) => {
    const from = index + opening.length
    let [end, depth] = [from, 1]
    for (; end < Math.min(text.length, from + 1000); end++) {
      depth += Number(text[end] === '{') - Number(text[end] === '}')
      if (depth === 0) break
    }
    const [, gap = '', name = ''] = /^([\s*]*\[?)([\w$]*)/.exec(text.slice(end + 1, end + 200)) ?? []
    const at = start + end + 1 + gap.length
    return {
      tag,
      type: new Node('documented_type', source, start + from, start + end),
      name: new Node('identifier', source, at, at + name.length),
    }
  })
}
