import type { VNode } from 'preact'
import type { Arrow } from '../../web/architecture/diagram.ts'
import { LONGEST_ARROW_LABEL, type Placed, type Point } from './layout.ts'

interface Props {
  arrow: Arrow
  from: Placed
  to: Placed
  /** None when it was not routed, or an end has been moved. */
  bends?: Point[]
  across: boolean
  lit: boolean
}

export function ArrowLine({ arrow: { label, weight, dashed }, from, to, bends = [], across, lit }: Props): VNode {
  const points = [port(from, bends[0] ?? to, across), ...bends, port(to, bends.at(-1) ?? from, across)]
  const middle = bends[bends.length >> 1] ?? { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }
  const text = label || (lit && weight > 1 ? String(weight) : '')
  return (
    <g class={`arrow ${dashed ? 'dashed' : ''} ${lit ? 'lit' : ''}`}>
      <path
        d={curve(points, across)}
        stroke-width={1 + Math.min(Math.log10(weight), 2) * 0.4}
        marker-end="url(#head)"
      />
      {text && (
        <text {...middle}>{text.length > LONGEST_ARROW_LABEL ? `${text.slice(0, LONGEST_ARROW_LABEL)}…` : text}</text>
      )}
    </g>
  )
}

/** Where an arrow meets a box: on the side that faces `toward`, leaning its way. */
function port({ x, y, width, height }: Placed, toward: Point, across: boolean): Point {
  const [dx, dy] = [toward.x - x, toward.y - y]
  const lean = (distance: number, side: number): number => Math.tanh(distance / (2 * side)) * side * 0.45
  const isSideways = across ? Math.abs(dx) > width / 2 : Math.abs(dy) < height / 2
  return isSideways
    ? { x: x + (Math.sign(dx) * width) / 2, y: y + lean(dy, height) }
    : { x: x + lean(dx, width), y: y + (Math.sign(dy) * height) / 2 }
}

/** A smooth line from the first point to the last, drawn towards those between. */
function curve(points: Point[], across: boolean): string {
  const [first, ...rest] = points as [Point, Point, ...Point[]]
  if (rest.length === 1) {
    const [{ x, y }] = rest
    const [middleX, middleY] = [(first.x + x) / 2, (first.y + y) / 2]
    const handles = across ? [middleX, first.y, middleX, y] : [first.x, middleY, x, middleY]
    return `M${first.x} ${first.y}C${handles.join(' ')} ${x} ${y}`
  }
  const pieces = rest.slice(0, -1).map(({ x, y }, at) => {
    const next = rest[at + 1] as Point
    return at === rest.length - 2
      ? `Q${x} ${y} ${next.x} ${next.y}`
      : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`
  })
  return `M${first.x} ${first.y}${pieces.join('')}`
}
