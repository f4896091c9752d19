/** How the model stage of a review went. */
export interface ModelReview {
  /** False when a reviewer failed or was cut short, so that asking again could learn more. */
  complete: boolean
  /** The built-in rules blocked the commit, so no model was asked yet. */
  deferred?: true
  /** How many files were due to be reviewed and got no answer from any model. */
  unanswered: number
  /** What went wrong: a reviewer that failed, a spent budget. */
  warnings: string[]
  /** What is worth knowing but no fault: one family only, why Claude did not review. */
  notes: string[]
  /** The models that ruled on findings. */
  synthesisers: string[]
  /** Findings that quoted code which is not at that place. */
  dropped: number
  /** Files answered from the cache alone. */
  cached: number
  calls: number
  ms: number
  /** US dollars. Absent when a model's price is unknown. */
  cost?: number
  /** A proposed commit message. */
  message?: string
}

export const DEFERRED: ModelReview = {
  complete: false,
  deferred: true,
  unanswered: 0,
  warnings: [],
  notes: [],
  synthesisers: [],
  dropped: 0,
  cached: 0,
  calls: 0,
  ms: 0,
}
