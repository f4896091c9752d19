import { isLockFile } from '../codemap/deps/formats.ts'
import type { Workspace } from '../config/load.ts'
import { type Commit, shallowCommits } from '../git/history.ts'
import { bySeverity } from '../records/finding.ts'
import type { RefStatus, ReviewStatus, Scorecard, ScoredCommit, SharedReview } from '../records/push.ts'
import type { Review } from '../records/review.ts'
import { readDismissals } from '../review/dismissals.ts'
import { assessRisk } from '../review/risk.ts'
import { redact } from '../secrets/redact.ts'
import { runChecks } from './checks.ts'
import { usesConventionalCommits } from './convention.ts'
import { messageStyle } from './messages.ts'
import { netChanges, netFiles } from './net-change.ts'
import { reviewStatuses } from './review-status.ts'
import { scanHistory } from './scan.ts'
import { scanMessages } from './scan-messages.ts'
import { reachOfTests } from './test-reach.ts'

export interface Subject {
  refs: RefStatus[]
  /** Newest first. */
  commits: Commit[]
  /** Commits that are scanned for secrets but not scored, such as those of notes. */
  alsoSent?: string[]
  /** Annotated tags, whose messages are scanned too. */
  tags?: string[]
  /** A review of all the commits together, so that none of them is unreviewed. */
  overall?: Review
}

const UNKNOWN: ReviewStatus['state'][] = ['unreviewed', 'not-checked']

/** Scans and scores commits. No model is asked. */
export async function buildScorecard(workspace: Workspace, scored: Subject): Promise<Scorecard> {
  const { refs, commits, alsoSent, tags = [], overall } = scored
  const { repo, settings } = workspace
  const scan = await scanHistory(workspace, commits, alsoSent)
  const found = [...scan.findings, ...(await scanMessages(workspace, [...commits.map(({ id }) => id), ...tags]))]
  const changes = netChanges(repo, commits)
  const files = await netFiles(workspace, changes, scan.touched)
  const statuses = await reviewStatuses(workspace, commits, scan)
  const shared = await sharedSummaries(workspace, commits)

  const dismissals = readDismissals(repo)
  const findings = found.filter(({ id }) => !dismissals.has(id)).sort(bySeverity)
  const cutOff = shallowCommits(repo)
  const card = {
    refs,
    commits: statuses.map((own, at): ScoredCommit => {
      const review: ReviewStatus =
        overall && UNKNOWN.includes(own.state) ? { state: 'checked-together', models: [] } : own
      const { id, subject, parents } = commits[at] as Commit
      const style = parents.length > 1 ? 'git' : messageStyle(subject, settings.get('CCG_CONVENTIONAL_TYPES'))
      return { id, parents, subject: redact(subject), style, review, shared: shared.get(id) ?? [] }
    }),
    changes,
    files,
    testReach: await reachOfTests(workspace, changes, files),
    dependencies: await dependenciesOf(workspace, changes, files),
    risk: assessRisk(files, [...findings, ...(overall?.findings ?? [])]),
    findings,
    dismissed: found.filter(({ id }) => dismissals.has(id)),
    skipped: scan.skipped,
    incomplete: commits.some(({ id }) => cutOff.has(id)),
  }
  const conventional = usesConventionalCommits(workspace, commits)
  return { ...runChecks({ ...card, conventional, rulesOff: settings.get('CCG_RULES_OFF') }), ...card }
}

async function dependenciesOf(
  workspace: Workspace,
  changes: Scorecard['changes'],
  files: Scorecard['files'],
): Promise<Scorecard['dependencies']> {
  const locks = files.map(({ path }) => path).filter(isLockFile)
  if (locks.length === 0) return undefined
  return (await import('./dependencies.ts')).pushedDependencies(workspace, changes, locks)
}

async function sharedSummaries({ repo, settings }: Workspace, commits: Commit[]): Promise<Map<string, SharedReview[]>> {
  if (!settings.get('CCG_SHARE_REVIEWS')) return new Map()
  const { sharedReviews } = await import('./notes/read.ts')
  return sharedReviews(repo, new Set(commits.map(({ id }) => id)))
}
