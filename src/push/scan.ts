import type { Workspace } from '../config/load.ts'
import type { Commit } from '../git/history.ts'
import { type Finding, SEVERITIES } from '../records/finding.ts'
import type { CommitFinding } from '../records/push.ts'
import type { FileSummary, Skipped } from '../records/review.ts'
import { scanCommits } from '../review/rules/scan-commits.ts'

/** What is kept of each commit's diff: little enough for a whole history to fit in memory. */
export interface Scan {
  findings: CommitFinding[]
  skipped: Skipped[]
  patchIds: Map<string, string>
  /** The paths that the commits themselves change, as against those that a merge brings along. */
  touched: Set<string>
  /** The merges that hold nothing but what their parents had. */
  cleanMerges: Set<string>
}

/** Reads every commit, newest first, and also the `extra` ones, which count for their findings alone. */
export async function scanHistory(workspace: Workspace, commits: Commit[], extra: string[] = []): Promise<Scan> {
  const parentCounts = new Map(commits.map(({ id, parents }) => [id, parents.length]))
  const findings = new Map<string, CommitFinding>()
  const skipped = new Map<string, Skipped>()
  const scan = { patchIds: new Map<string, string>(), touched: new Set<string>(), cleanMerges: new Set<string>() }

  for await (const { commit, ...found } of scanCommits(workspace, [...parentCounts.keys(), ...extra])) {
    for (const finding of found.findings) {
      // Among equals the oldest commit has the last word: it is the one to rewrite.
      const newer = findings.get(finding.id)
      if (!newer || rank(finding) <= rank(newer)) findings.set(finding.id, { ...finding, commit })
    }
    for (const unread of found.skipped) skipped.set(unread.file, unread)
    const parents = parentCounts.get(commit)
    if (parents === undefined) continue
    const own = parents > 1 ? found.files.filter(isWrittenInMerge) : found.files
    for (const { path } of own) scan.touched.add(path)
    if (parents <= 1) scan.patchIds.set(commit, found.patchId)
    else if (own.length === 0) scan.cleanMerges.add(commit)
  }
  return { ...scan, findings: [...findings.values()], skipped: [...skipped.values()] }
}

const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity)

const isWrittenInMerge = ({ status, category, added, removed }: FileSummary): boolean =>
  added + removed > 0 || status !== 'modified' || category === 'asset'
