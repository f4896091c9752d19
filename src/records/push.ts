import type { Audit, DependencyDelta } from './dependencies.ts'
import type { Finding } from './finding.ts'
import type { FileSummary, Risk, Skipped, Verdict } from './review.ts'

export type Readiness = 'READY' | 'CAUTION' | 'NOT RECOMMENDED'

/** How one ref stands against its counterpart: the remote's ref in a push, the base in `check`. */
export interface RefStatus {
  name: string
  /** The counterpart's name. */
  onto: string
  kind: 'branch' | 'tag' | 'notes'
  /** `unfetched`: the remote is at a commit that this clone has never seen. */
  state: 'new' | 'updated' | 'unfetched' | 'deleted'
  ahead: number
  behind: number
}

/** What this clone's ledger knows of a commit. `not-checked` when the ledger cannot be read. */
export interface ReviewStatus {
  state: 'reviewed' | 'forced' | 'skipped' | 'unreviewed' | 'clean-merge' | 'empty' | 'checked-together' | 'not-checked'
  /** The worst verdict among the reviews that cover the commit. */
  verdict?: Verdict
  /** The models that answered. Empty unless some model read every step of the commit. */
  models: string[]
}

/** A review's summary as refs/notes/ccg carries it. Anyone who can push can write one, so it proves nothing. */
export interface SharedReview {
  by: string
  state: 'reviewed' | 'forced' | 'skipped'
  verdict?: Verdict
  models: string[]
}

export interface ScoredCommit {
  id: string
  parents: string[]
  subject: string
  style: 'conventional' | 'wip' | 'git' | 'plain'
  review: ReviewStatus
  shared: SharedReview[]
}

export interface CommitFinding extends Finding {
  /** The commit that brought it in. */
  commit: string
}

export interface CheckResult {
  name: string
  /** `skip`: the check does not apply here. */
  result: 'pass' | 'fail' | 'skip'
  detail: string
}

/** How many changed functions there are, and how many of them tests reach, surely or perhaps. */
export interface TestReach {
  functions: number
  reached: number
  perhaps: number
}

export interface Scorecard {
  readiness: Readiness
  refs: RefStatus[]
  /** Newest first. */
  commits: ScoredCommit[]
  /** What the commits come to: two trees for each line of work. */
  changes: { base: string; tree: string }[]
  files: FileSummary[]
  /** Absent when no code in a mapped language changed. `not-mapped`: the map was not ready in time. */
  testReach?: TestReach | 'not-mapped'
  /** Absent when no lock file changed. It has no say in the readiness. */
  dependencies?: DependencyDelta & { audit?: Audit }
  risk: Risk
  checks: CheckResult[]
  /** Secrets and sensitive files in any of the commits. Each stops the push until it is dismissed. */
  findings: CommitFinding[]
  dismissed: CommitFinding[]
  /** What the scan did not read. */
  skipped: Skipped[]
  /** A shallow clone cuts the commits short. */
  incomplete: boolean
}

/** `confirmed`: a person chose to push what was short of READY. `previewed`: a dry run found something. */
export type PushDecision = 'allowed' | 'confirmed' | 'cancelled' | 'blocked' | 'previewed'

/** The guard's decision on a push. The remote may still have refused it. */
export interface Push extends Pick<Scorecard, 'readiness' | 'refs' | 'risk' | 'checks' | 'findings'> {
  id: string
  ts: string
  remote: string
  decision: PushDecision
  commitCount: number
  /** The most notable ones. Their subjects stay in git, since a subject may hold a secret. */
  commits?: Pick<ScoredCommit, 'id' | 'review'>[]
}
