import { closest, distance } from 'fastest-levenshtein'

/** A "Did you mean" hint for a mistyped name, or none when nothing is near. */
export function didYouMean(typed: string, names: readonly string[]): string[] {
  if (names.length === 0) return []
  const lower = names.map((name) => name.toLowerCase())
  const best = closest(typed.toLowerCase(), lower)
  const near = distance(typed.toLowerCase(), best) <= Math.max(2, best.length / 3)
  return near ? [`Did you mean ${names[lower.indexOf(best)]}?`] : []
}
