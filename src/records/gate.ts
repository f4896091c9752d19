/** A commit that went in without a passing review. */
export interface Bypass {
  id: string
  ts: string
  base: string
  tree: string
  /** `forced`: CCG_COMMIT_FORCE overrode the gate. `skipped`: the gate never ran. */
  kind: 'forced' | 'skipped'
  reason: string
  /** The review that was overridden. */
  review?: string
}

export interface Dismissal {
  id: string
  ts: string
  /** The finding's id. */
  finding: string
  file: string
  title: string
  reason?: string
  /** This entry takes an earlier dismissal back. */
  undone?: true
}
