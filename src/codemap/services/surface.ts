// What a repository serves and calls, in a form that another repository can read.
import type { CodeMap } from '../code-map.ts'
import type { Layout } from './layout.ts'
import { type End, linkIndex } from './links.ts'

export const SURFACE_FILES = ['.ccg/surface.json', '.ccc/surface.json', 'surface.json', 'ccc-surface.json'] as const

export interface SurfaceEntry {
  key: string
  transport?: string
  function?: string
  file?: string
  line?: number
  service?: string
}

export interface Surface {
  provides?: SurfaceEntry[]
  consumes?: SurfaceEntry[]
}

export function surfaceOf(map: CodeMap, layout?: Layout): Required<Surface> {
  const ends = linkIndex(map).all()
  const entries = (wanted: End['direction']): SurfaceEntry[] =>
    ends.filter(({ direction }) => direction === wanted).map((end) => entryOf(end, layout))
  return { provides: entries('serves'), consumes: entries('calls') }
}

const entryOf = ({ key, transport, definition, path, line }: End, layout?: Layout): SurfaceEntry => ({
  key,
  transport,
  function: definition?.qualifiedName,
  file: path,
  line,
  service: layout?.servicesOf(path)[0],
})
