import type { VNode } from 'preact'
import { useRef } from 'preact/hooks'
import type { Placed, Point } from './layout.ts'

interface Props {
  placed: Placed
  current: boolean
  dimmed: boolean
  scale(): number
  onMove(to: Point): void
  onHover(isOver: boolean): void
  onFocus(): void
}

const CLICK_SLACK = 4

/** A link that can also be dragged. */
export function BoxLink({ placed, current, dimmed, scale, onMove, onHover, onFocus }: Props): VNode {
  const { box, x, y, width, height } = placed
  const drag = useRef<{ pointer: Point; box: Point; hasMoved?: boolean } | undefined>(undefined)
  const flags = Object.entries({ outside: box.outside, changed: box.changed, dimmed }).filter(([, is]) => is)
  return (
    <a
      class={['box', `is-${box.kind}`, ...flags.map(([name]) => name)].join(' ')}
      style={{ left: `${x - width / 2}px`, top: `${y - height / 2}px`, width: `${width}px`, height: `${height}px` }}
      href={box.href}
      title={box.changed ? `${box.label} (changed)` : box.label}
      data-id={box.id}
      aria-current={current}
      tabIndex={0}
      draggable={false}
      onFocus={onFocus}
      onPointerEnter={() => onHover(true)}
      onPointerLeave={() => onHover(false)}
      onPointerDown={({ currentTarget, pointerId, clientX, clientY }) => {
        currentTarget.setPointerCapture(pointerId)
        drag.current = { pointer: { x: clientX, y: clientY }, box: { x, y } }
      }}
      onPointerMove={({ buttons, clientX, clientY }) => {
        const from = drag.current
        if (!from || buttons !== 1) return
        const [dx, dy] = [clientX - from.pointer.x, clientY - from.pointer.y]
        from.hasMoved ||= Math.hypot(dx, dy) > CLICK_SLACK
        if (from.hasMoved) onMove({ x: from.box.x + dx / scale(), y: from.box.y + dy / scale() })
      }}
      onClick={(event) => {
        if (drag.current?.hasMoved) event.preventDefault()
        drag.current = undefined
      }}
    >
      <span class="clip">{box.label}</span>
      {box.about && <small class="clip">{box.about}</small>}
    </a>
  )
}
