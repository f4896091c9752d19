import type { Workspace } from '../../config/load.ts'
import { type FileDiff, readDiff } from '../../git/diff.ts'
import type { Change } from '../../git/objects.ts'
import type { Finding } from '../../records/finding.ts'
import type { FileSummary, Risk, Skipped } from '../../records/review.ts'
import { digest } from '../../text.ts'
import { categorise } from '../categories.ts'
import { assessRisk } from '../risk.ts'

export interface RuleReport {
  findings: Finding[]
  files: FileSummary[]
  skipped: Skipped[]
  patchId: string
  risk: Risk
}

/** The built-in review of one change. */
export async function applyRules({ repo }: Workspace, change: Change): Promise<RuleReport> {
  const diffs: FileDiff[] = []
  for await (const file of readDiff(repo, change)) diffs.push(file)
  const report = summarise(diffs)
  return { ...report, risk: assessRisk(report.files) }
}

export const summarise = (diffs: FileDiff[]): Omit<RuleReport, 'risk'> => ({
  findings: [],
  skipped: [],
  files: diffs.map(({ path, oldPath, status, added, removed }) => ({
    path,
    oldPath,
    status,
    category: categorise(path),
    added,
    removed,
  })),
  patchId: digest(diffs.map((file) => file.digest)),
})
