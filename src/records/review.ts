import type { Finding } from './finding.ts'
import type { ModelReview } from './model-review.ts'

export type Verdict = 'merge' | 'discuss' | 'fix-required'
export type Mode = 'cost' | 'balanced' | 'quality'
export type ChangeSource = 'staged' | 'resolution' | 'worktree' | 'unpushed' | 'last-commit' | 'range'
export type FileCategory = 'code' | 'test' | 'docs' | 'config' | 'ci' | 'lock' | 'generated' | 'asset'

export interface FileSummary {
  path: string
  /** Set for a rename. */
  oldPath?: string
  status: 'added' | 'modified' | 'deleted' | 'renamed'
  category: FileCategory
  added: number
  removed: number
}

export interface Risk {
  /** 0 to 100. */
  score: number
  reasons: { points: number; text: string }[]
}

/** Something that a reviewer did not read. */
export interface Skipped {
  file: string
  by: 'rules' | 'models'
  reason: string
}

/** Everything learnt about one change. */
export interface Review {
  id: string
  ts: string
  base: string
  tree: string
  /** Names the added and removed lines alone, so it survives a rebase. */
  patchId: string
  source: ChangeSource
  verdict: Verdict
  /** How the reviewers stand overall; RULES-ONLY when no model answered. */
  classification: 'RULES-ONLY' | 'SINGLE-MODEL' | 'AGREEMENT' | 'DIVERGENCE' | 'BLINDSPOT'
  mode: Mode
  risk: Risk
  /** `rules`, then each model that answered. */
  reviewers: string[]
  skipped: Skipped[]
  findings: Finding[]
  /** Findings that `dismiss` silenced; they do not count towards the verdict. */
  dismissed: Finding[]
  files: FileSummary[]
  /** Present when models were asked. */
  models?: ModelReview
}
