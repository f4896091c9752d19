import { uniqueBy } from '../../collections.ts'
import type { Workspace } from '../../config/load.ts'
import type { Finding } from '../../records/finding.ts'
import { reviewByRules, reviewChange } from '../../review/review.ts'
import { isEmpty } from '../../review/target.ts'
import { verdictFor } from '../../review/verdict.ts'
import { firstRows } from '../../text.ts'
import type { Work } from './work.ts'

export interface ReviewedWork {
  /** The id of the review that the commit will reuse. */
  review?: string
  /** Those that would stop a commit. */
  blocking: Finding[]
  others: Finding[]
}

/** The findings in the files that the request changed. What it already committed met the models at that commit. */
export async function reviewWork(workspace: Workspace, { uncommitted, whole, paths }: Work): Promise<ReviewedWork> {
  const { settings } = workspace
  if (paths.size === 0 || !settings.get('CCG_REVIEW')) return { blocking: [], others: [] }
  const committed = whole === uncommitted ? undefined : await reviewByRules(workspace, whole)
  const pending = isEmpty(uncommitted) ? undefined : await reviewChange(workspace, uncommitted, { failFast: true })
  const all = [...(committed?.findings ?? []), ...(pending?.review.findings ?? [])]
  const findings = uniqueBy(all, ({ id }) => id).filter(({ file }) => paths.has(file))
  const stopping = ['fix-required', ...(settings.get('CCG_GATE_DISCUSS') === 'block' ? ['discuss'] : [])]
  const blocks = (finding: Finding): boolean => stopping.includes(verdictFor(finding))
  return {
    review: pending?.review.id,
    blocking: findings.filter(blocks),
    others: findings.filter((finding) => !blocks(finding)),
  }
}

const MOST_LISTED = 15

export function listFindings(findings: Finding[]): string {
  const lines = findings.map(
    ({ file, line, severity, title, detail }) => `- ${file}:${line} (${severity}) ${title}. ${detail}`,
  )
  return firstRows(lines, MOST_LISTED, '- ').join('\n')
}
