// Whether each occurrence of the name in a file is renamed, or why it is left.
import type { CodeMap } from '../../../codemap/code-map.ts'
import { type Definition, type FileFacts, isType } from '../../../codemap/facts.ts'
import type { Node } from '../../../syntax/parser.ts'
import type { Source } from '../source.ts'
import type { Group } from './group.ts'
import { isThroughLocal, type Meanings, meaningsIn } from './meanings.ts'
import { holds, isBare, isField, mayDeclare, type Occurrence, scopesAround } from './occurrences.ts'

/** In `{ name }` the word is both a key and a value, and only one of them may be the symbol. */
export type Renamed = { renames: 'whole' | 'key' | 'value' }
/** `unsure`: it may well be the symbol. */
export type Left = { reason: string; unsure?: boolean; prose?: boolean }
export type Decision = Renamed | Left

interface Setting {
  map: CodeMap
  facts: FileFacts
  source: Source
  group: Group
  meanings: Meanings
}

const WHOLE: Renamed = { renames: 'whole' }
const LOCAL: Left = { reason: 'a local name, parameter or label' }

export const isShorthand = ({ type, parent }: Node): boolean =>
  type.startsWith('shorthand_') || parent?.type === 'shorthand_field_initializer'

export function decideAll(
  map: CodeMap,
  facts: FileFacts,
  source: Source,
  group: Group,
  found: Occurrence[],
): Decision[] {
  const setting = { map, facts, source, group, meanings: meaningsIn(map, facts, source, group) }
  const known = new Map(found.map((each) => [each, byMap(setting, each)]))
  const renamed = found.filter((each) => 'renames' in (known.get(each) ?? {}))
  const globals = found.filter(({ node }) => node.parent?.type === 'global_statement')
  const declaresLocal = (each: Occurrence): boolean =>
    isBare(each, source.text) &&
    mayDeclare(each.node) &&
    scopesAround(each.node).length > 0 &&
    !openingTagOf(each.node) &&
    !globals.some((declared) => reaches(declared, each.offset))
  const locals = found.filter((each) => !known.get(each) && declaresLocal(each))
  return found.map((each) => known.get(each) ?? bySyntax(setting, each, renamed, locals))
}

function byMap({ facts, source, group, meanings }: Setting, { offset, node, is }: Occurrence): Decision | undefined {
  const [definition, use] = [meanings.definitions.get(offset), meanings.uses.get(offset)]
  const target = use && !isThroughLocal(use, facts) ? meanings.targets.get(offset) : undefined
  const [defines, refers] = [group.has(definition), group.has(target)]
  const isBinding = is === 'identifier' && meanings.bindings.some((at) => holds(bindingAround(node), at))
  if (isShorthand(node) && defines !== refers && use?.kind !== 'import') {
    // An object defines its key and reads the value. A pattern reads the key and defines the value.
    return { renames: defines === node.type.endsWith('pattern') ? 'value' : 'key' }
  }
  if (defines || refers || isBinding) return WHOLE
  if (definition && !use && isMisread(facts, source, offset)) {
    return meanings.bindings.length > 0 ? WHOLE : { reason: 'in code that could not be parsed', unsure: true }
  }
  const other = target ?? definition
  if (other && is === 'identifier') {
    // A member of an object may be there to fit a type that the map does not connect with it.
    const unsure = group.isMember && !target && isInObject(facts, other)
    return { reason: `another definition, ${other.qualifiedName} in ${other.path}`, unsure }
  }
  const candidates = meanings.candidates.get(offset)
  return candidates?.every(group.has) && use?.qualifier === undefined ? WHOLE : undefined
}

/** Where the grammar has lost its way, it may take a call for a method's definition. What stands before it tells. */
const isMisread = ({ errors }: FileFacts, source: Source, offset: number): boolean =>
  errors.length > 0 &&
  /(?:\b(?:return|await|new|yield)|[=(?!&|]|=>)\s*$/.test(source.text.slice(source.lineStart(offset), offset))

/** The part of an import or export that gives one name: `a as b`, `a: b`, `b = require('x').a`. */
function bindingAround(node: Node): Node {
  const field = { variable_declarator: 'name', pair_pattern: 'value' }[node.parent?.type ?? ''] ?? 'alias'
  return (isField(node, field) && node.parent) || node
}

function isInObject({ definitions }: FileFacts, { parent, owner }: Definition): boolean {
  const holder = definitions[parent ?? -1]
  return owner !== undefined && holder !== undefined && !isType(holder) && holder.kind !== 'module'
}

/** For the places of which the map says nothing. `renamed` and `locals` are other occurrences in the file. */
function bySyntax(setting: Setting, occurrence: Occurrence, renamed: Occurrence[], locals: Occurrence[]): Decision {
  const { source, group, meanings } = setting
  const { node, offset, is } = occurrence
  const isInScope =
    !group.isMember &&
    !meanings.otherImport &&
    renamed.some((each) => isBare(each, source.text) && reaches(each, offset))
  if (is === 'comment') return { reason: 'in a comment', prose: true }
  if (is === 'word') return inText(occurrence, group, isInScope)
  const opening = openingTagOf(node)
  if (opening) return renamed.some((each) => holds(opening, each.offset)) ? WHOLE : { reason: 'the end of another tag' }
  if (!isBare(occurrence, source.text) || (group.isMember && isShorthand(node))) return asMember(setting, occurrence)
  // `constructor(private name)` declares a field and a parameter with one word.
  const asParameter = renamed.find((each) => /^(?:required|optional)_parameter$/.test(each.node.parent?.type ?? ''))
  const isHidden = locals.some((each) => reaches(each, offset))
  if (!isHidden && (isInScope || (asParameter && reaches(asParameter, offset))))
    return isShorthand(node) ? { renames: 'value' } : WHOLE
  if (isHidden) return LOCAL
  return meanings.otherImport
    ? asImported(setting)
    : { reason: 'a name that nothing here defines or imports', unsure: !group.isMember }
}

const reaches = ({ node }: Occurrence, offset: number): boolean => {
  const [scope] = scopesAround(node)
  return !scope || holds(scope, offset)
}

function inText({ node }: Occurrence, { name, isMember }: Group, isInScope: boolean): Decision {
  if (node.type === 'preproc_arg') return { reason: 'in the body of a macro', unsure: true }
  // Python may write a type as a string.
  for (let outer = node.parent; outer && isInScope && node.tree.rootNode.type === 'module'; outer = outer.parent) {
    if (outer.type === 'type' && !/\b(?:Literal|Annotated)\[/.test(outer.text)) return WHOLE
  }
  return isMember && node.text === name
    ? { reason: 'a string that may be its key', unsure: true }
    : { reason: 'in a string', prose: true }
}

function asMember({ group, meanings }: Setting, { node, offset }: Occurrence): Decision {
  const use = meanings.uses.get(offset)
  if (meanings.exportsIt && /^(?:module\.)?exports$/.test(use?.qualifier ?? '')) return WHOLE
  if (use?.kind === 'import') return { reason: 'imported from elsewhere' }
  if (use?.qualifier === undefined || isShorthand(node))
    return { reason: 'a key or a named argument', unsure: group.isMember }
  const isForeign = use.kind === 'call' && !meanings.candidates.has(offset)
  return isForeign
    ? { reason: 'a member of something outside the repository' }
    : { reason: 'a member of a value whose type is not known', unsure: group.isMember }
}

function asImported({ map, facts, group, meanings: { otherImport } }: Setting): Left {
  const status = otherImport && map.resolveImport(facts.path, otherImport).status
  const unsure = !group.isMember && status !== 'external' && status !== 'found'
  return { reason: `imported from ${otherImport?.source}${unsure ? ', which the map cannot follow' : ''}`, unsure }
}

function openingTagOf(node: Node): Node | undefined {
  let tag = node.parent
  while (tag?.type === 'member_expression') tag = tag.parent
  return tag?.type === 'jsx_closing_element'
    ? (tag.parent?.firstChild?.childForFieldName('name') ?? undefined)
    : undefined
}
