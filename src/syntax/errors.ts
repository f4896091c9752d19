import type { Node } from './parser.ts'

/** The places under a node where the parser skipped text or had to assume a missing token, however deep. */
export function syntaxErrors(root: Node): Node[] {
  const isError = (node: Node): boolean => node.isError || node.isMissing
  const isFaulty = (node: Node): boolean => node.hasError || isError(node)
  const errors: Node[] = []
  const pending = [root].filter(isFaulty)
  for (let node = pending.pop(); node; node = pending.pop()) {
    const inner = isError(node) ? [] : node.children.filter(isFaulty)
    // A missing token that the grammar hides has no node of its own.
    if (inner.length === 0) errors.push(node)
    for (const child of inner.reverse()) pending.push(child)
  }
  return errors
}
