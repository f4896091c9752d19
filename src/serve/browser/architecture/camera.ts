import { select } from 'd3-selection'
import { zoom, zoomIdentity, zoomTransform } from 'd3-zoom'
import type { Placed, Point, Size } from './layout.ts'

export interface Camera {
  scale(): number
  zoomBy(factor: number): void
  /** Shows all of the drawing, or as much as stays legible, from `start` on. */
  fit(drawing: Size, start?: Point, smallest?: number): void
  reveal(box: Placed): void
}

const MARGIN = 28
const LEGIBLE = 0.62

/** Pans and zooms the `world` inside its frame. */
export function createCamera(frame: HTMLElement, world: HTMLElement): Camera {
  const selection = select(frame)
  const behaviour = zoom<HTMLElement, unknown>()
    .scaleExtent([0.15, 2.5])
    .filter((event) =>
      event.type === 'wheel' ? event.ctrlKey || event.metaKey : !(event.button || event.target.closest('.box')),
    )
    .on('zoom', ({ transform: { x, y, k } }) => {
      world.style.transform = `translate(${x}px, ${y}px) scale(${k})`
    })
  selection.call(behaviour)
  // The wheel scrolls, as it does elsewhere. A pinch comes as the wheel with Ctrl, and zooms.
  frame.addEventListener('wheel', (event) => {
    event.preventDefault()
    const { k } = zoomTransform(frame)
    if (!event.ctrlKey && !event.metaKey) behaviour.translateBy(selection, -event.deltaX / k, -event.deltaY / k)
  })
  return {
    scale: () => zoomTransform(frame).k,
    zoomBy: (factor) => behaviour.scaleBy(selection, factor),
    fit({ width, height }, start = { x: 0, y: 0 }, smallest = LEGIBLE) {
      const room = { width: frame.clientWidth - 2 * MARGIN, height: frame.clientHeight - 2 * MARGIN }
      const scale = Math.max(Math.min(room.width / width, room.height / height, 1.1), smallest)
      const offset = (space: number, size: number, wanted: number): number => {
        const spare = space - size * scale
        return MARGIN + (spare >= 0 ? spare / 2 : Math.max(spare, Math.min(0, space / 2 - wanted * scale)))
      }
      const [x, y] = [offset(room.width, width, start.x), offset(room.height, height, start.y)]
      behaviour.transform(selection, zoomIdentity.translate(x, y).scale(scale))
    },
    reveal({ x, y }) {
      const [left, top] = zoomTransform(frame).apply([x, y])
      const isSeen =
        left > MARGIN && top > MARGIN && left < frame.clientWidth - MARGIN && top < frame.clientHeight - MARGIN
      if (!isSeen) behaviour.translateTo(selection, x, y)
    },
  }
}
