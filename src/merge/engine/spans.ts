/** Offsets into a text. */
export interface Span {
  start: number
  end: number
}

export const touches = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end

/** The names that occur more than once. */
export function repeated(definitions: [name: string, place: Span][]): [string, Span[]][] {
  const places = new Map<string, Span[]>()
  for (const [name, place] of definitions) places.set(name, [...(places.get(name) ?? []), place])
  return [...places].filter(([, spans]) => spans.length > 1)
}
