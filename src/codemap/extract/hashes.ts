// Hashes of syntax: they follow the tree's shape and its tokens, so comments, layout and quote style do not count.
import { memo } from '../resolve/project.ts'
import type { Reader } from './reader.ts'
import type { Node } from './tree.ts'

const QUOTES = new Set(['"', "'", 'string_end'])
const CLOSERS = new Set([')', ']', '}', '>'])
const TEXT = /string|template_literal|char/

const kindOf = memo((type: string) => ({
  seed: mixText(0, type, 0, type.length),
  isText: TEXT.test(type) && type !== 'concatenated_string',
  isQuote: QUOTES.has(type),
  isSeparator: type === ',' || type === ';',
}))

/** Sets `hash` and `ownHash` on every definition. */
export function hashDefinitions(reader: Reader, root: Node): void {
  const spans = new Map<Node, [number, number]>(reader.spans.flat().map((node) => [node, [0, 0]]))
  // The second result of `visit`, which runs for every node and so allocates nothing.
  let ownResult = 0
  const visit = (node: Node): number => {
    const { children, source } = node
    const { seed, isText } = kindOf(node.type)
    ownResult = mix(seed, node.field?.length ?? 0)
    if (children.length === 0) ownResult = mixLeaf(ownResult, node)
    let whole = ownResult
    let own = ownResult
    let at = node.start
    let afterSpan = false
    for (let index = 0; index < children.length; index++) {
      const child = children[index] as Node
      // Some grammars give a string's plain characters no node.
      const gap = isText ? mixText(0, source, at, child.start) : 0
      at = child.end
      const { isQuote, isSeparator } = kindOf(child.type)
      const isLayout: boolean = isQuote || (isSeparator && (afterSpan || isLast(children[index + 1])))
      if (isLayout && gap === 0) continue
      whole = mix(whole ^ gap, visit(child))
      afterSpan = child.named && spans.has(child)
      if (!afterSpan) own = mix(own ^ gap, ownResult)
    }
    const tail = isText && children.length > 0 ? mixText(0, source, at, node.end) : 0
    whole ^= tail
    own ^= tail
    if (node.named && spans.has(node)) spans.set(node, [whole, own])
    ownResult = own
    return whole
  }
  visit(root)
  for (const definition of reader.facts.definitions) {
    const hashes = (reader.spans[definition.index] ?? []).map((node) => spans.get(node) ?? [0, 0])
    const combined = (which: 0 | 1): string =>
      (hashes.reduce((hash, pair) => mix(hash, pair[which] ?? 0), 0) >>> 0).toString(36)
    definition.hash = combined(0)
    definition.ownHash = combined(1)
  }
}

const isLast = (next: Node | undefined): boolean => !next || CLOSERS.has(next.type)

function mixLeaf(hash: number, { type, source, start, end, named }: Node): number {
  if (!named) return hash
  // Python's opening quote carries the prefix, which does count.
  const stop = type === 'string_start' ? start + source.slice(start, end).search(/["']/) : end
  return mixText(hash, source, start, stop)
}

function mixText(hash: number, text: string, start: number, end: number): number {
  let mixed = hash
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at)
    if (code !== 13) mixed = mix(mixed, code)
  }
  return mixed
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash + 0x9e3779b9, 0x85ebca6b) ^ value
  return Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35)
}
