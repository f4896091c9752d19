// Whether each occurrence of the name in a file is renamed, or why it is left.
import type { CodeMap } from '../../../codemap/code-map.ts'
import type { Family, FileFacts } from '../../../codemap/facts.ts'
import type { Node } from '../../../syntax/parser.ts'
import type { Source } from '../source.ts'
import { byMap } from './by-map.ts'
import { type Decision, isShorthand, type Left, type Setting, WHOLE } from './decision.ts'
import type { Group } from './group.ts'
import { meaningsIn } from './meanings.ts'
import { reread } from './misread.ts'
import { holds, isBare, mayDeclare, type Occurrence, scopesAround } from './occurrences.ts'

/** Where a bare name is never a member. */
const NEEDS_SELF: Family[] = ['javascript', 'python', 'go', 'rust']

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
  const decisions = found.map((each) => known.get(each) ?? bySyntax(setting, each, renamed, locals))
  return reread(setting, found, decisions)
}

/** For the places of which the map says nothing. `renamed` and `locals` are other occurrences in the file. */
function bySyntax(setting: Setting, occurrence: Occurrence, renamed: Occurrence[], locals: Occurrence[]): Decision {
  const { facts, source, group, meanings } = setting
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
  if (isHidden) return { reason: 'a local name, parameter or label', other: true }
  return meanings.otherImport
    ? asImported(setting)
    : {
        reason: 'a name that nothing here defines or imports',
        unsure: !group.isMember || !NEEDS_SELF.includes(facts.family),
      }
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
  return node.text === name && (isMember || node.parent?.parent?.type === 'subscript_expression')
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
