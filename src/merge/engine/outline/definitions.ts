import type { Node } from '../../../syntax/parser.ts'
import type { Identity, Profile } from '../../../syntax/profile.ts'
import { repeated, type Span, touches } from '../spans.ts'

/** Overloads differ in their parameters' types, not in their names. */
const PARAMETER_NAME = /(?<=[\w>\]] [*&]*)\w+(?=[,)])/g

export const spanOfNode = ({ startIndex, endIndex }: Node): Span => ({ start: startIndex, end: endIndex })

/** Names defined more than once in a node that one of the spans touches. */
export function duplicatesIn(root: Node, near: Span[], profile: Profile): Map<string, Span[]> {
  const found = new Map<string, Span[]>()
  const pending: [Node, Span[]][] = [[root, near]]
  for (const [node, spans] of pending) {
    const children = node.namedChildren
    const definitions = children.length > 1 ? children.flatMap((child) => definedBy(child, profile)) : []
    for (const [name, places] of repeated(definitions)) found.set(name, [...(found.get(name) ?? []), ...places])
    for (const child of children) {
      const place = spanOfNode(child)
      const inside = spans.filter((span) => touches(span, place))
      if (inside.length > 0) pending.push([child, inside])
    }
  }
  return found
}

function definedBy(node: Node, profile: Profile): [string, Span][] {
  const { type } = node
  if (profile.wrappers?.includes(type)) {
    const named = node.childrenForFieldName('name')
    return (named.length > 0 ? named : node.namedChildren).flatMap((child) => definedBy(child, profile))
  }
  const identity = profile.definitions?.[type]
  const name =
    identity && nameOf(node, identity)?.replace(/["']/g, '').replace(/\s+/g, ' ').replace(PARAMETER_NAME, '').trim()
  return name && name !== '_' ? [[name, spanOfNode(node)]] : []
}

function nameOf(node: Node, identity: Identity): string | undefined {
  if (identity instanceof RegExp) return identity.exec(node.text)?.slice(1).join(' ')
  const parts = identity.length === 0 ? [node] : identity.map((field) => partOf(node, field))
  return parts[0] ? parts.map((part) => part?.text).join(' ') : undefined
}

const partOf = (node: Node, field: string): Node | null | undefined =>
  /\d/.test(field) ? node.namedChildren.at(Number(field)) : node.childForFieldName(field)
