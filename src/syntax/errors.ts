import type { Node } from './parser.ts'

/** The places under a node where the parser skipped text or had to assume a missing token. */
export function syntaxErrors(node: Node): Node[] {
  if (node.isError || node.isMissing) return [node]
  if (!node.hasError) return []
  const inner = node.children.flatMap(syntaxErrors)
  // A missing token that the grammar hides has no node of its own.
  return inner.length > 0 ? inner : [node]
}
