import { Graph, layout } from '@dagrejs/dagre'
import type { Arrow, Box, Diagram } from '../../web/architecture/diagram.ts'

export interface Point {
  x: number
  y: number
}

export interface Size {
  width: number
  height: number
}

/** `x` and `y` are those of the middle. */
export interface Placed extends Point, Size {
  box: Box
}

export interface Layout extends Size {
  placed: Placed[]
  /** The bends of each arrow that dagre routed. */
  bends: Map<Arrow, Point[]>
  across: boolean
}

/** The width of a character in a label, in a second line and on an arrow. All are in a monospaced font. */
const LETTER = { label: 7.8, about: 6.6 }
const PADDING = 12
export const LONGEST_ARROW_LABEL = 22
const GAP = 20
const RANK_GAPS = [110, 76, 48]
const FLOW_RANK_GAP = 24

/** Downwards or across, whichever fills the `frame` better, and as airy as costs no size. Logic runs downwards. */
export function layOut(diagram: Diagram, frame: Size): Layout {
  if (diagram.level === 'logic') return layOutAlong(diagram, false, FLOW_RANK_GAP, frame)
  const fit = ({ width, height }: Size): number => Math.min(frame.width / width, frame.height / height, 1)
  return [false, true]
    .flatMap((across) => RANK_GAPS.map((gap) => layOutAlong(diagram, across, across ? 1.5 * gap : gap, frame)))
    .reduce((best, each) => (fit(each) > fit(best) ? each : best))
}

function layOutAlong({ level, boxes, arrows }: Diagram, across: boolean, ranksep: number, frame: Size): Layout {
  const isFlow = level === 'logic'
  const major = arrows.filter(({ minor }) => !minor)
  // Dagre puts the last of equal neighbours first.
  const routed = isFlow ? major : major.toReversed()
  const linked = new Set(routed.flatMap(({ from, to }) => [from, to]))
  const placed = boxes.map((box) => ({ box, x: 0, y: 0, ...sizeOf(box, isFlow ? 36 : 26) }))
  // Ids are the repository's own text, and the library keeps them as keys of plain objects.
  const indexOf = (id: string): number => boxes.findIndex((box) => box.id === id)
  const keyOf = (id: string): string => `n${indexOf(id)}`
  const graph = new Graph({ multigraph: true })
  graph.setGraph({
    rankdir: across ? 'LR' : 'TB',
    nodesep: GAP,
    edgesep: 12,
    ranksep,
    acyclicer: isFlow ? undefined : 'greedy',
  })
  for (const each of placed) if (linked.has(each.box.id)) graph.setNode(keyOf(each.box.id), each)
  const routes = routed.map((arrow, at) => {
    const letters = Math.min(arrow.label?.length ?? 0, LONGEST_ARROW_LABEL)
    const route = { width: letters * LETTER.about, height: letters && 12, labelpos: 'c', points: [] as Point[] }
    graph.setEdge(keyOf(arrow.from), keyOf(arrow.to), route, String(at))
    return [arrow, route] as const
  })
  // What follows a loop goes under its body, not beside it.
  for (const back of isFlow ? routed.filter(({ from, to }) => indexOf(to) < indexOf(from)) : []) {
    const exit = routed.find(({ from, to }) => from === back.to && indexOf(to) > indexOf(back.from))
    if (exit) graph.setEdge(keyOf(back.from), keyOf(exit.to), { weight: 1 }, 'order')
  }
  if (linked.size > 0) layout(graph)
  const { width = 0, height = 0 } = graph.graph()
  const loose = placed.filter(({ box }) => !linked.has(box.id))
  return {
    placed,
    across,
    bends: new Map(
      routes.map(([arrow, { points }]) => [arrow, arrow.label || points.length > 3 ? points.slice(1, -1) : []]),
    ),
    ...shelve(loose, { width, height }, Math.max(width, frame.width * 0.85)),
  }
}

/** Puts the boxes that have no arrow in rows under the rest, and gives the size of the whole. */
function shelve(loose: Placed[], drawn: Size, room: number): Size {
  const whole = { ...drawn }
  let [left, top] = [0, drawn.height && drawn.height + 2 * GAP]
  for (const each of loose) {
    if (left > 0 && left + each.width > room) [left, top] = [0, whole.height + GAP / 2]
    Object.assign(each, { x: left + each.width / 2, y: top + each.height / 2 })
    whole.width = Math.max(whole.width, left + each.width)
    whole.height = Math.max(whole.height, top + each.height)
    left += each.width + GAP / 2
  }
  return whole
}

function sizeOf({ label, about = '' }: Box, longest: number): Size {
  const text = Math.max(columnsOf(label) * LETTER.label, columnsOf(about) * LETTER.about)
  return { width: Math.ceil(Math.min(text, longest * LETTER.label)) + 2 * PADDING + 4, height: about ? 48 : 32 }
}

// East Asian characters take about two columns.
const columnsOf = (text: string): number => text.length + (text.match(/[\u2e80-\uffef]/g)?.length ?? 0)
