import type { Severity } from '../../records/finding.ts'
import { categorise, isSample } from '../categories.ts'
import type { Fault, Rule, Subject, Versions } from './rule.ts'

const FIXTURE =
  /(?:fixtures?|test[_-]?data|snapshots|golden|corpus|vendor|node_modules)_{0,2}\/|test.*(?:cases|conflict.*)\/|\.(?:snap|patch|diff|rej|golden)$/i
const LINT_WAIVER = /(?:eslint|oxlint)-disable|biome-ignore|deno-lint-ignore|noqa|rubocop:disable|nolint/
const FENCES = [/^\s*(?:```|~~~)/g, /^----\s*$/g]
const LONG_QUOTES = [/"""/g, /'''/g, /(?<!\\)`/g]

/**
 * The closer look for rules whose suspects are whole lines. A line that was there before and only moved or was
 * re-indented is not new. One that is shown as an example or staged for a test counts for less.
 */
export const newLines = {
  needed: ({ suspects }: Subject): boolean => suspects.length > 0,
  conclude({ file: { path }, suspects }: Subject, { now, before }: Versions): Fault[] {
    const lines = now.split('\n')
    const sought = suspects.map(({ line }) => lines[line - 1]?.trim() ?? '')
    const counts = tally(lines, sought)
    const oldCounts = before.map((text) => tally(text.split('\n'), sought))
    const isNew = (text = ''): boolean => oldCounts.every((old) => Number(old.get(text)) < Number(counts.get(text)))

    const docs = categorise(path) === 'docs'
    const quoted = insideMarks(lines, docs ? FENCES : LONG_QUOTES)
    const softened = ({ line, severity }: Fault): Severity => {
      if (FIXTURE.test(path)) return 'low'
      if (severity === 'high') return quoted[line - 1] && (docs || isSample(path)) ? 'medium' : severity
      const waived = LINT_WAIVER.test(`${lines[line - 2]}\n${lines[line - 1]}`)
      return waived || (quoted[line - 1] && !docs) ? 'low' : severity
    }
    return suspects.filter((_, index) => isNew(sought[index])).map((fault) => ({ ...fault, severity: softened(fault) }))
  },
} satisfies Rule['whole']

function tally(lines: string[], sought: string[]): Map<string, number> {
  const counts = new Map(sought.map((text) => [text, 0]))
  for (const line of lines) {
    const count = counts.get(line.trim())
    if (count !== undefined) counts.set(line.trim(), count + 1)
  }
  return counts
}

/** For each line, whether an odd number of one of the marks lies above it. */
function insideMarks(lines: string[], marks: RegExp[]): boolean[] {
  let counts = marks.map(() => 0)
  return lines.map((line) => {
    const inside = counts.some((count) => count % 2 === 1)
    counts = marks.map((mark, index) => Number(counts[index]) + (line.match(mark)?.length ?? 0))
    return inside
  })
}
