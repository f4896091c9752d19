import { isGrave } from '../../records/finding.ts'
import { digest } from '../../text.ts'
import type { Row } from './excerpt.ts'
import { squeeze } from './ground.ts'
import type { Issue } from './match.ts'

/**
 * An id for each issue. Models never word a finding the same way twice, so it rests on the code alone.
 * A dismissal of any quoted line holds, except that dismissing a mild finding does not silence a grave one.
 */
export function identify(issues: Issue[], dismissals: Map<string, unknown>): Map<Issue, string> {
  const ids = new Map<Issue, string>()
  const taken = new Set<string>()
  for (const issue of issues) {
    const { excerpt, voices } = issue
    const weights = voices.some(({ severity }) => isGrave(severity)) ? ['grave'] : ['mild', 'grave']
    const idOf = (index: number, weight: string): string => {
      const { text, line, mark } = excerpt.rows[index] as Row
      const code = squeeze(text)
      const twinsBefore = excerpt.lines.slice(0, line - 1).filter((other) => squeeze(other) === code).length
      for (let repeat = 0; ; repeat++) {
        const id = digest(['model', excerpt.path, code, mark === '-', twinsBefore, weight, repeat], 8)
        if (!taken.has(id)) return id
      }
    }
    const candidates = weights.flatMap((weight) => voices.flatMap(({ rows }) => rows.map((row) => idOf(row, weight))))
    const id = candidates.find((candidate) => dismissals.has(candidate)) ?? (candidates[0] as string)
    taken.add(id)
    ids.set(issue, id)
  }
  return ids
}
