import type { VNode } from 'preact'
import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Box, Diagram } from '../../web/architecture/diagram.ts'
import { useKeys } from '../keys.ts'
import { ArrowLine } from './arrow.tsx'
import { BoxLink } from './box.tsx'
import { type Camera, createCamera } from './camera.ts'
import { layOut, type Placed, type Point, type Size } from './layout.ts'
import { usePositions } from './positions.ts'

interface Props {
  diagram: Diagram
  /** Names the diagram among all that this browser has shown. */
  diagramKey: string
  current?: Box
  onFocus(box: Box): void
}

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] } as const
const NUDGE = 20
const ZOOM_STEP = 1.25

export function Canvas({ diagram, diagramKey, current, onFocus }: Props): VNode {
  const [frame, world] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)]
  const [{ camera, size }, setMounted] = useState<{ camera?: Camera; size?: Size }>({})
  const [hovered, setHovered] = useState<string>()
  const { moved, move, forget } = usePositions(diagramKey)
  const layout = useMemo(() => size && layOut(diagram, size), [diagram, size])
  const placed = new Map(layout?.placed.map((each) => [each.box.id, { ...each, ...moved.get(each.box.id) }]))
  const focused = placed.get(current?.id ?? '')

  useLayoutEffect(() => {
    if (frame.current && world.current)
      setMounted({ camera: createCamera(frame.current, world.current), size: frame.current.getBoundingClientRect() })
  }, [])
  useLayoutEffect(() => {
    const start = layout?.placed.reduce((a, b) => ((layout.across ? b.x < a.x : b.y < a.y) ? b : a))
    if (layout) camera?.fit(layout, start, diagram.level === 'logic' ? 0.75 : undefined)
  }, [camera])
  useLayoutEffect(() => focused && camera?.reveal(focused), [camera, current?.id])

  const step = ([x, y]: readonly [number, number], { shiftKey }: KeyboardEvent): void => {
    const next = focused ? neighbour(focused, { x, y }, [...placed.values()]) : layout?.placed[0]
    if (shiftKey && focused) move(focused.box.id, { x: focused.x + x * NUDGE, y: focused.y + y * NUDGE })
    else if (next) world.current?.querySelector<HTMLElement>(`[data-id="${CSS.escape(next.box.id)}"]`)?.focus()
  }
  const controls = {
    '+': () => camera?.zoomBy(ZOOM_STEP),
    '-': () => camera?.zoomBy(1 / ZOOM_STEP),
    '0': () => layout && camera?.fit(layout, undefined, 0.15),
  }
  useKeys({
    ...controls,
    ...Object.fromEntries(Object.entries(DIRECTIONS).map(([key, way]) => [key, (event) => step(way, event)])),
  })

  const pointed = hovered ?? current?.id
  const lit = diagram.arrows.filter(({ from, to }) => from === pointed || to === pointed)
  const isDimmed = (id: string): boolean =>
    hovered !== undefined &&
    diagram.level !== 'logic' &&
    id !== hovered &&
    !lit.some(({ from, to }) => from === id || to === id)
  return (
    <div class="stage">
      <div class="canvas" ref={frame}>
        <div class="world" ref={world}>
          <svg aria-hidden="true">
            <marker
              id="head"
              viewBox="0 0 8 8"
              refX="7"
              refY="4"
              markerWidth="8"
              markerHeight="8"
              markerUnits="userSpaceOnUse"
              orient="auto"
            >
              <path d="M0 .5 8 4 0 7.5z" />
            </marker>
            {diagram.arrows.map((arrow, at) => {
              const [from, to] = [placed.get(arrow.from), placed.get(arrow.to)]
              if (!layout || !from || !to || (arrow.minor && !lit.includes(arrow))) return null
              const bends = moved.has(arrow.from) || moved.has(arrow.to) ? undefined : layout.bends.get(arrow)
              return (
                <ArrowLine key={at} {...{ arrow, from, to, bends }} across={layout.across} lit={lit.includes(arrow)} />
              )
            })}
          </svg>
          {[...placed].map(([id, each]) => (
            <BoxLink
              key={id}
              placed={each}
              current={id === current?.id}
              dimmed={isDimmed(id)}
              scale={() => camera?.scale() ?? 1}
              onMove={(to) => move(id, to)}
              onHover={(isOver) => setHovered(isOver ? id : undefined)}
              onFocus={() => onFocus(each.box)}
            />
          ))}
        </div>
      </div>
      <div class="toolbar below">
        {diagram.boxes.some(({ changed }) => changed) && <span class="status changed">uncommitted change</span>}
        <span class="muted grow">{diagram.notes.join(' · ')}</span>
        {moved.size > 0 && (
          <button type="button" onClick={forget}>
            Reset positions
          </button>
        )}
        <button type="button" aria-label="Zoom out" onClick={controls['-']}>
          −
        </button>
        <button type="button" aria-label="Zoom in" onClick={controls['+']}>
          +
        </button>
        <button type="button" onClick={controls['0']}>
          Fit
        </button>
      </div>
    </div>
  )
}

/** The nearest box in a direction, preferring those straight ahead. */
function neighbour(from: Point, way: Point, all: Placed[]): Placed | undefined {
  const ahead = ({ x, y }: Point): number => (x - from.x) * way.x + (y - from.y) * way.y
  const cost = (to: Point): number => ahead(to) + 2 * Math.abs((to.x - from.x) * way.y + (to.y - from.y) * way.x)
  return all.filter((each) => ahead(each) > 1).sort((a, b) => cost(a) - cost(b))[0]
}
