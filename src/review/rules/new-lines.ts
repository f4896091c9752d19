import type { Severity } from '../../records/finding.ts'
import { categorise, isFixture, isSample } from '../categories.ts'
import type { Fault, Rule, Subject, Versions } from './rule.ts'

const LINT_WAIVER = /(?:eslint|oxlint)-disable|biome-ignore|deno-lint-ignore|noqa|rubocop:disable|nolint/
const FENCES = [/^[ \t]{0,12}(?:```|~~~)/gm, /^----$/gm]
const LONG_QUOTES = [/"""/g, /'''/g, /(?<!\\)`/g]

interface Placed {
  fault: Fault
  /** Its line, trimmed, and the line before. */
  text: string
  above: string
  /** Inside a code fence or a string of several lines, going by the count of quotes before it. */
  quoted: boolean
}

/**
 * The closer look for rules whose suspects are whole lines. A line that was there before and only moved or was
 * re-indented is not new. One that is shown as an example or staged for a test counts for less.
 */
export const newLines = {
  needed: ({ suspects }: Subject): boolean => suspects.length > 0,
  conclude({ file: { path }, suspects }: Subject, { now, before }: Versions): Fault[] {
    const docs = categorise(path) === 'docs'
    const placed = [...place(suspects, now, docs ? FENCES : LONG_QUOTES)]
    const counts = tally(now, placed)
    const oldCounts = before.map((text) => tally(text, placed))
    const isNew = ({ text }: Placed): boolean =>
      oldCounts.every((old) => Number(old.get(text)) < Number(counts.get(text)))

    const softened = ({ fault: { severity }, text, above, quoted }: Placed): Severity => {
      if (isFixture(path)) return 'low'
      if (severity === 'high') return quoted && (docs || isSample(path)) ? 'medium' : severity
      return LINT_WAIVER.test(above + text) || (quoted && !docs) ? 'low' : severity
    }
    return placed.filter(isNew).map((one) => ({ ...one.fault, severity: softened(one) }))
  },
} satisfies Rule['whole']

/** Finds the line of each fault, in one pass; the faults come in order. */
function* place(faults: Fault[], whole: string, marks: RegExp[]): Generator<Placed> {
  let [line, start, previous] = [1, 0, 0]
  let counts = marks.map(() => 0)
  const nextLine = (): number => whole.indexOf('\n', start) + 1 || whole.length
  for (const fault of faults) {
    const from = start
    for (; line < fault.line; line++) [previous, start] = [start, nextLine()]
    const passed = whole.slice(from, start)
    counts = marks.map((mark, index) => Number(counts[index]) + (passed.match(mark)?.length ?? 0))
    const quoted = counts.some((count) => count % 2 === 1)
    yield { fault, text: whole.slice(start, nextLine()).trim(), above: whole.slice(previous, start), quoted }
  }
}

function tally(whole: string, sought: Placed[]): Map<string, number> {
  const counts = new Map(sought.map(({ text }) => [text, 0]))
  for (const [line] of whole.matchAll(/\S[^\n]*/g)) {
    const count = counts.get(line.trimEnd())
    if (count !== undefined) counts.set(line.trimEnd(), count + 1)
  }
  return counts
}
