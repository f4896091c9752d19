import { useMemo, useState } from 'preact/hooks'
import type { Point } from './layout.ts'

export interface Positions {
  moved: Map<string, Point>
  move(id: string, to: Point): void
  forget(): void
}

/** Where the user has put the boxes of one diagram. The browser remembers. */
export function usePositions(diagramKey: string): Positions {
  const key = `positions ${diagramKey}`
  const [edits, setEdits] = useState(0)
  const moved = useMemo(() => new Map<string, Point>(JSON.parse(localStorage.getItem(key) ?? '[]')), [key, edits])
  return {
    moved,
    move(id, to) {
      localStorage.setItem(key, JSON.stringify([...moved.set(id, to)]))
      setEdits((count) => count + 1)
    },
    forget() {
      localStorage.removeItem(key)
      setEdits((count) => count + 1)
    },
  }
}
