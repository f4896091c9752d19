import type { CodeMap } from '../../../codemap/code-map.ts'
import { type Definition, type FileFacts, isType } from '../../../codemap/facts.ts'
import type { Node } from '../../../syntax/parser.ts'
import { type Decision, isShorthand, type Setting, WHOLE } from './decision.ts'
import { ownersOf } from './group.ts'
import { isGoKey, typeOfKey } from './keys.ts'
import { isThroughLocal } from './meanings.ts'
import { holds, isField, type Occurrence } from './occurrences.ts'

/** Undefined when the map says nothing of this place. */
export function byMap(setting: Setting, { offset, node, is }: Occurrence): Decision | undefined {
  const { facts, group, meanings } = setting
  const asKey = is === 'identifier' ? keyDecision(setting, node) : undefined
  if (asKey) return asKey
  const [definition, use] = [meanings.definitions.get(offset), meanings.uses.get(offset)]
  const target = use && !isThroughLocal(use, facts) ? meanings.targets.get(offset) : undefined
  const [defines, refers] = [group.has(definition), group.has(target)]
  const isBinding = is === 'identifier' && meanings.bindings.some((at) => holds(bindingAround(node), at))
  if (isShorthand(node) && defines !== refers && use?.kind !== 'import') {
    // An object defines its key and reads the value. A pattern reads the key and defines the value.
    return { renames: defines === node.type.endsWith('pattern') ? 'value' : 'key' }
  }
  if (defines || refers || isBinding) return WHOLE
  const other = target ?? definition
  if (other && is === 'identifier') {
    // A member of an object may be there to fit a type that the map does not connect with it.
    const unsure = group.isMember && !target && isInObject(facts, other)
    return { reason: `another definition, ${other.qualifiedName} in ${other.path}`, unsure, other: !unsure }
  }
  const candidates = meanings.candidates.get(offset)
  return candidates?.every(group.has) && use?.qualifier === undefined ? WHOLE : undefined
}

function keyDecision({ map, group, meanings }: Setting, key: Node): Decision | undefined {
  const type = meanings.targets.get(typeOfKey(key)?.startIndex ?? -1)
  const owners = group.isMember ? group.definitions.flatMap((member) => ownersOf(map, member)) : []
  if (type && owners.includes(type) && (key.parent?.type !== 'keyword_argument' || isDataClass(map, type))) {
    return isShorthand(key) ? { renames: 'key' } : WHOLE
  }
  if (!isGoKey(key)) return undefined
  if (type && /\bstruct\b/.test(type.signature)) return { reason: `a field of ${type.name}`, other: true }
  const isValue = !group.isMember && (group.target.kind === 'constant' || group.target.kind === 'variable')
  return isValue ? undefined : { reason: 'a key or a named argument', unsure: group.isMember }
}

/** With no constructor of its own, a Python class takes its fields as named arguments. */
const isDataClass = (map: CodeMap, { path, index }: Definition): boolean =>
  !map.file(path)?.definitions.some(({ parent, kind }) => parent === index && kind === 'constructor')

/** The part of an import or export that gives one name: `a as b`, `a: b`, `b = require('x').a`. */
function bindingAround(node: Node): Node {
  const field = { variable_declarator: 'name', pair_pattern: 'value' }[node.parent?.type ?? ''] ?? 'alias'
  return (isField(node, field) && node.parent) || node
}

function isInObject({ definitions }: FileFacts, { parent, owner }: Definition): boolean {
  const holder = definitions[parent ?? -1]
  return owner !== undefined && holder !== undefined && !isType(holder) && holder.kind !== 'module'
}
