import type { Finding } from './finding.ts'

/** What became of one conflict in a file. */
export interface ConflictSummary {
  /** Where it starts in the result. */
  line: number
  state: 'resolved' | 'held' | 'open'
  /** The structural rule, or `model`. */
  rule?: string
  reason?: string
}

/** What the guard made of one conflicted file. It holds ids, never the file's text. */
export interface Resolution {
  id: string
  ts: string
  path: string
  /** `resolved` was safe to commit unseen; `held` waits for a person; `open` still has markers. */
  outcome: ConflictSummary['state']
  conflicts: ConflictSummary[]
  /** The commit that was being merged or applied, when known. */
  incoming?: string
  /** Blobs in the guard's own object store. `plan` is JSON: the file's segments and the sides' labels. */
  blobs: Record<'base' | 'ours' | 'theirs' | 'result' | 'plan', string>
  /** The file kept git's markers, so that rerere could learn the answer. */
  setAside?: boolean
  /** What happened to it afterwards, through `ccg resolve` or the verify command. */
  decision?: 'accepted' | 'verified' | 'changed' | 'undone'
}

/** A finished merge. The post-merge shim writes this shape too. */
export interface Merge {
  id: string
  ts: string
  how: 'fast-forward' | 'merge' | 'squash'
  branch: string
  before: string
  /** Missing for a squash, which makes no commit, and for a merge finished by hand, which is recorded before it. */
  commit?: string
  incoming: string[]
  resolved: Pick<Resolution, 'id' | 'path'>[]
  /** The lock files that changed, each with the command that installs from it when one is known. */
  lockFiles: { path: string; command?: string }[]
  /** Absent when there is nothing to say. */
  semantic?: Semantic
}

/** What is broken in a merge and in none of its parents. */
export interface Semantic {
  conflicts: Finding[]
  /** Why there may be more. */
  unchecked?: string
}
