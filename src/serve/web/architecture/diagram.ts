// What every level of the Architecture view draws.

export const LEVELS = ['context', 'containers', 'components', 'code', 'logic'] as const
export type Level = (typeof LEVELS)[number]

export interface Box {
  id: string
  label: string
  /** A second line. */
  about?: string
  kind: string
  /** Where opening it leads. */
  href?: string
  /** It stands in for something beyond what is shown. */
  outside?: boolean
  /** The uncommitted change touches it. */
  changed?: boolean
  /** Its first and last line in the diagram's file. */
  lines?: [number, number]
}

export interface Arrow {
  from: string
  to: string
  /** How many imports and uses it stands for. */
  weight: number
  label?: string
  dashed?: boolean
  /** Drawn only while one of its ends is pointed at. */
  minor?: boolean
}

export interface Drawing {
  boxes: Box[]
  arrows: Arrow[]
  /** The boxes for which there was no room. */
  folded: Box[]
  /** What else was left out. */
  notes: string[]
}

export interface Crumb {
  label: string
  href: string
}

export interface Diagram extends Drawing {
  level: Level
  /** From the context down to this diagram. */
  crumbs: Crumb[]
  /** The file whose code is shown beside it. */
  path?: string
}

/** What the uncommitted change touches. */
export interface Touched {
  files: Set<string>
  /** By id. */
  definitions: Set<string>
}

/** The innermost box that holds a line. */
export const boxAt = (boxes: Box[], line: number): Box | undefined =>
  boxes.findLast(({ lines }) => lines && lines[0] <= line && line <= lines[1])
