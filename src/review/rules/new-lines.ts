import type { Fault, Rule, Subject, Versions } from './rule.ts'

const FIXTURE =
  /(?:fixtures?|test[_-]?data|snapshots|golden|corpus|vendor|node_modules)_{0,2}\/|test.*(?:cases|conflict.*)\/|\.(?:snap|patch|diff|rej|golden)$/i
const LINT_WAIVER = /(?:eslint|oxlint)-disable|biome-ignore|deno-lint-ignore|noqa|rubocop:disable|nolint/
const LONG_QUOTES = [/"""/g, /'''/g, /(?<!\\)`/g]

/**
 * The closer look for rules whose suspects are whole lines. A line that was there before and only moved or was
 * re-indented is not new. One inside a long string or a fixture may be meant, so it does not block.
 */
export const newLines: NonNullable<Rule['whole']> = {
  needed: ({ suspects }) => suspects.length > 0,
  conclude({ file, suspects }: Subject, { now, before }: Versions): Fault[] {
    const lines = now.split('\n')
    const counts = tally(lines)
    const oldCounts = before.map((text) => tally(text.split('\n')))
    const quoted = quotedLines(lines, file.path)
    return suspects.flatMap((fault) => {
      const line = lines[fault.line - 1]?.trim() ?? ''
      if (oldCounts.some((old) => (old.get(line) ?? 0) >= (counts.get(line) ?? 1))) return []
      if (FIXTURE.test(file.path) || LINT_WAIVER.test(line) || /next-line|-ignore/.test(lines[fault.line - 2] ?? '')) {
        return [{ ...fault, severity: 'low' }]
      }
      return [quoted[fault.line - 1] ? { ...fault, severity: fault.severity === 'high' ? 'medium' : 'low' } : fault]
    })
  },
}

function tally(lines: string[]): Map<string, number> {
  const counts = new Map<string, number>()
  for (const line of lines) counts.set(line.trim(), (counts.get(line.trim()) ?? 0) + 1)
  return counts
}

/** For each line, whether it starts inside a code fence or a string of several lines, by counting quotes. */
function quotedLines(lines: string[], path: string): boolean[] {
  const marks = /\.(?:mdx?|markdown)$/i.test(path) ? [/^\s*(?:```|~~~)/g] : LONG_QUOTES
  const counts = marks.map(() => 0)
  return lines.map((line) => {
    const inside = counts.some((count) => count % 2 === 1)
    for (const [index, mark] of marks.entries()) counts[index] = Number(counts[index]) + (line.match(mark)?.length ?? 0)
    return inside
  })
}
