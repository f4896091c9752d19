/** One way in which a change weakens the guard. */
export interface Loosening {
  what: string
  /** Text on the line to point at. */
  near: string
}
