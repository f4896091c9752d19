import type { Node } from '../../../syntax/parser.ts'
import type { OrderFreeList, Profile } from '../../../syntax/profile.ts'
import type { Span } from '../spans.ts'

/** Nodes that belong to the element after them. */
const LEAD_IN = /comment$|^attribute_item$|^decorator$/i
const LEAD_UP_LENGTH = 160
const MAX_SLIDE_LINES = 8

/** Whether the spans are whole elements of one list whose order is free. */
export function areUnordered(root: Node, text: string, spans: Span[], profile: Profile): boolean {
  return slides(text, spans).some((moved) => {
    const trimmed = moved.map((span) => withoutSeparators(text, span))
    const covering = root.descendantForIndex(trimmed[0]?.start ?? 0, trimmed.at(-1)?.end ?? 0)
    // A lone element is its own covering node, and a comment may be filed under the element before it.
    return [covering, listAround(covering)].some((list) => list && holdsFreely(list, text, trimmed, profile))
  })
}

/** The node above, past those that only wrap this one. */
function listAround(node: Node | null): Node | null {
  const parent = node?.parent ?? null
  const wraps = parent?.parent && parent.startIndex === node?.startIndex && parent.endIndex === node.endIndex
  return wraps ? listAround(parent) : parent
}

/** A diff may start an insertion some lines into an element, when the next element opens with the same lines. */
function slides(text: string, spans: Span[]): Span[][] {
  const lineStart = (at: number): number => text.lastIndexOf('\n', at - 1) + 1
  const found = [spans]
  let bounds = [...spans.map(({ start }) => lineStart(start)), text.indexOf('\n', spans.at(-1)?.end) + 1]
  while (found.length <= MAX_SLIDE_LINES && bounds.every((bound) => bound > 1)) {
    const above = bounds.map((bound) => lineStart(text.slice(0, bound).trimEnd().length))
    if (new Set(above.map((start, i) => text.slice(start, bounds[i]).trim())).size > 1) break
    found.push(spans.map((_, i) => ({ start: above[i] ?? 0, end: above[i + 1] ?? 0 })))
    bounds = above
  }
  return found
}

function withoutSeparators(text: string, { start, end }: Span): Span {
  const inner = text.slice(start, end)
  return { start: start + inner.search(/[^\s,|]/), end: start + inner.search(/[^\s,;][\s,;]*$/) + 1 }
}

function holdsFreely(list: Node, text: string, spans: Span[], profile: Profile): boolean {
  const rows = profile.lists?.filter((row) => row.in.includes(list.type)) ?? []
  const children = rows.length > 0 ? elementsOf(list) : []
  return spans.every(({ start, end }) => {
    const added = children.filter((child) => child.endIndex > start && child.startIndex < end)
    const elements = added.filter((child) => !LEAD_IN.test(child.type))
    const [first, last] = [added[0], added.at(-1)]
    if (!first || !last || first.startIndex < start || /[^\s,;]/.test(text.slice(end, last.endIndex))) return false
    if (LEAD_IN.test(last.type) && !/comment/i.test(last.type)) return false
    return elements.every((element) => rows.some((row) => allows(row, element, list, text)))
  })
}

/** A union type is a chain of nested pairs, and XML keeps its white space in nodes. */
const elementsOf = (list: Node): Node[] =>
  list.namedChildren.flatMap((child) =>
    child.type === 'union_type' ? elementsOf(child) : child.type === 'CharData' && !child.text.trim() ? [] : [child],
  )

function allows(row: OrderFreeList, element: Node, list: Node, text: string): boolean {
  if (!row.kinds.includes(element.type) || row.text?.test(element.text) === false) return false
  const leadUp = text.slice(Math.max(list.startIndex - LEAD_UP_LENGTH, 0), list.startIndex)
  return row.after?.test(leadUp) !== false
}
