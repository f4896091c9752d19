import { type Clean, mapSides, type Open, type Sides } from './segments.ts'
import { threeWay } from './weave/layout.ts'

/** Git ends each side of a conflict with a newline. At the end of a file that has none, this takes it off again. */
export function withTrueEnd(segments: (Clean | Open)[], file: Sides): (Clean | Open)[] {
  const last = segments.at(-1)
  if (last?.kind !== 'open') return segments
  const sides = mapSides(last, (text, side) => (file[side].endsWith('\n') ? text : text.replace(/\r?\n$/, '')))
  return segments.with(-1, { kind: 'open', ...sides })
}

/** The rules can put one side's line into the other's text. This gives it the ending that the result should have. */
export function withLineEndings(text: string, sides: Sides): string {
  const [base, ours, theirs] = [sides.base, sides.ours, sides.theirs].map(endingOf)
  const ending = threeWay(base, ours, theirs)
  return ending && ![ours, theirs].includes('') ? text.replace(/\r?\n/g, ending) : text
}

/** Empty for a mixture, and undefined for a text without line ends. */
function endingOf(text: string): string | undefined {
  const endings = [...new Set(text.match(/\r?\n/g))]
  return endings.length > 1 ? '' : endings[0]
}
