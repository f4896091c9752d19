// Where the grammar has lost its way in a script, it takes calls for methods or members. Babel gives a second reading.
import { type ParserPlugin, parse } from '@babel/parser'
import { type Decision, type Setting, WHOLE } from './decision.ts'
import type { Occurrence } from './occurrences.ts'

interface AstNode {
  type: string
  start: number
  [field: string]: unknown
}

const NAMES_A_PART = ['key', 'property', 'label']
const DECLARES = ['id', 'params', 'param', 'parameters']

/** In such a file, every plain use of the name means the symbol that it imports or defines, unless another hides it. */
export function reread(setting: Setting, found: Occurrence[], decisions: Decision[]): Decision[] {
  const { facts, group, meanings } = setting
  const isKnownHere = meanings.bindings.length > 0 || group.definitions.some(({ path }) => path === facts.path)
  if (facts.errors.length === 0 || facts.family !== 'javascript' || group.isMember || !isKnownHere) return decisions
  const uses = plainUses(setting)
  return decisions.map((decision, at) => {
    if ('renames' in decision) return decision
    if (uses) return uses.get(found[at]?.offset ?? -1) ?? decision
    return decision.prose ? decision : { reason: 'in code that could not be parsed', unsure: true }
  })
}

/** Undefined when Babel fails too, or the name is declared a second time. */
function plainUses({ facts, source, group, meanings }: Setting): Map<number, Decision> | undefined {
  const uses = new Map<number, Decision>()
  let isHidden = false
  const visit = (node: AstNode, parent: AstNode, isDeclared: boolean): void => {
    if (node.type.endsWith('Identifier') && node.name === group.name) {
      isHidden ||= isDeclared && !group.has(meanings.definitions.get(node.start))
      uses.set(node.start, parent.shorthand ? { renames: 'value' } : WHOLE)
    }
    if (node.type.endsWith('Specifier')) return
    for (const [field, value] of Object.entries(node)) {
      if (namesAPart(node, field)) continue
      const declares = DECLARES.includes(field) || (isDeclared && !/^(?:right|typeAnnotation|decorators)$/.test(field))
      for (const child of [value].flat() as (AstNode | null)[]) if (child?.type) visit(child, node, declares)
    }
  }
  const dialect: ParserPlugin[] = facts.language === 'typescript' ? ['typescript'] : ['typescript', 'jsx']
  try {
    const plugins: ParserPlugin[] = [...dialect, 'decorators', 'decoratorAutoAccessors']
    const root = parse(source.text, { sourceType: 'unambiguous', errorRecovery: true, plugins }) as unknown as AstNode
    visit(root, root, false)
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw error
  }
  return isHidden ? undefined : uses
}

const namesAPart = ({ type, computed }: AstNode, field: string): boolean =>
  (NAMES_A_PART.includes(field) && !computed) ||
  (type === 'TSQualifiedName' && field === 'right') ||
  (type === 'JSXAttribute' && field === 'name')
