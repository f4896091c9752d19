import type { Node } from '../../../syntax/parser.ts'
import { safe } from '../../../terminal/safe.ts'
import type { Arrow, Box } from '../architecture/diagram.ts'

/** An arrow that has left a box and has yet to arrive. */
export type Loose = Pick<Arrow, 'from' | 'label' | 'dashed'>

const LONGEST_LABEL = 120

/** A flow graph being drawn. */
export class Chart {
  readonly boxes: Box[] = []
  readonly arrows: Arrow[] = []

  /** Adds a box for this code, which the loose arrows lead to. */
  add(kind: string, text: string, node: Node, loose: Loose[]): Box {
    const box: Box = { id: String(this.boxes.length), kind, label: brief(text), lines: linesOf(node) }
    this.boxes.push(box)
    this.join(loose, box)
    return box
  }

  join(loose: Loose[], { id }: Box): void {
    for (const arrow of loose) this.arrows.push({ ...arrow, to: id, weight: 1 })
  }
}

export const leaving = ({ id }: Box, label?: string): Loose[] => [{ from: id, label }]

export const linesOf = (node: Node): [number, number] => [node.startPosition.row + 1, node.endPosition.row + 1]

export const brief = (text: string): string =>
  safe(
    text
      .replace(/\s+/g, ' ')
      .replace(/^ |[ :;{]+$/g, '')
      .slice(0, LONGEST_LABEL),
  )

/** A construct's text up to one of its parts, without the comments just before that. */
export function heading(node: Node, part?: Node | null): string {
  let end = part
  while (end?.previousSibling?.type.endsWith('comment')) end = end.previousSibling
  return node.text.slice(0, end ? end.startIndex - node.startIndex : undefined)
}

/** The children that are code. A Zig payload only names a value. */
export const partsOf = (node: Node): Node[] =>
  node.namedChildren.filter(({ type }) => !type.endsWith('comment') && type !== 'payload')

export const bodyOf = (node: Node): Node | undefined =>
  node.childForFieldName('body') ?? partsOf(node).findLast(({ type }) => type !== 'else_clause')
