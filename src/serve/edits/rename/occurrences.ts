// Each place where a word stands in a file, with what the syntax says about it.
import type { Node } from '../../../syntax/parser.ts'

export interface Occurrence {
  offset: number
  node: Node
  /** `word` is part of a string, a comment or other text. */
  is: 'identifier' | 'comment' | 'word'
}

const FUNCTION = /function|method|lambda|closure|constructor|func_literal|procedure|^class/
const NOT_A_SCOPE = /declarator|invocation|_type$|_body$|heritage|modifier|reference/
const DECLARING_FIELDS = ['name', 'pattern', 'parameter', 'declarator', 'label', 'key', 'alias']

export const offsetsOf = (text: string, word: string): number[] =>
  Array.from(
    text.matchAll(new RegExp(`(?<![\\p{L}\\p{N}_$])${word.replaceAll('$', '\\$')}(?![\\p{L}\\p{N}_$])`, 'gu')),
    ({ index }) => index,
  )

export function occurrencesOf(root: Node, text: string, word: string): Occurrence[] {
  return offsetsOf(text, word).flatMap((offset): Occurrence | [] => {
    const node = root.descendantForIndex(offset, offset + word.length) ?? root
    if (node.type.includes('comment')) return { offset, node, is: 'comment' }
    if (/string|text|regex|char/.test(node.type) || node.type === 'preproc_arg') return { offset, node, is: 'word' }
    // `#name` is another name, and a keyword is none.
    return node.text === word && node.isNamed ? { offset, node, is: 'identifier' } : []
  })
}

/** Whether it is looked up in the scopes around it, and not in a value or a module. */
export function isBare({ node, offset, is }: Occurrence, text: string): boolean {
  if (is !== 'identifier' || /^(?:(?:private_)?property|field)_identifier$/.test(node.type)) return false
  if (node.parent?.type === 'keyword_argument' && isField(node, 'name')) return false
  if (node.nextSibling?.type === 'as' && /import|use_as/.test(node.parent?.type ?? '')) return false
  return !/(?:(?<!\.)\.|::|\S->)$/.test(text.slice(Math.max(offset - 3, 0), offset))
}

/** Whether it may bring a local name into being. */
export const mayDeclare = (node: Node): boolean =>
  /pattern|param|lambda|for_|catch|label/.test(node.parent?.type ?? '') ||
  node.type.endsWith('pattern') ||
  isField(node, 'left') ||
  isField(node.parent, 'left') ||
  DECLARING_FIELDS.some((field) => isField(node, field))

export const isField = (node: Node | null, field: string): boolean =>
  node?.parent?.childrenForFieldName(field).some((child) => child?.id === node.id) ?? false

/** The functions and classes around a node, innermost first. Their own names stand outside them. */
export function scopesAround(node: Node): Node[] {
  const scopes: Node[] = []
  for (let outer = (isField(node, 'name') ? node.parent : node)?.parent; outer; outer = outer.parent) {
    if (FUNCTION.test(outer.type) && !NOT_A_SCOPE.test(outer.type)) scopes.push(outer)
  }
  return scopes
}

export const holds = ({ startIndex, endIndex }: Node, offset: number): boolean =>
  startIndex <= offset && offset < endIndex
